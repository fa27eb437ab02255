#include "core/table/table.h"

#include "core/base/row_sample.h"
#include "core/base/text.h"

#include <algorithm>

namespace prunescope {

Index Column::missingCount() const {
    Index count = std::ranges::count_if(numbers, [](double number) { return std::isnan(number); });
    for (Index row = 0; !isNumeric() && row < texts.size(); ++row) {
        count += texts[row].empty() ? 1 : 0;
    }
    return count;
}

QString Column::text(Index row) const {
    if (!texts.empty()) {
        return toText(texts[row]);
    }
    return std::isnan(numbers[row]) ? QString() : shortestText(numbers[row]);
}

QString Table::placeOf(Index row, const Column& column) const {
    // A transposed table's lines are the file's columns, which would mislead.
    return (lines.empty() || dialect.transpose ? "in row " + QString::number(rowNumber(row))
                                               : "on line " + QString::number(lines[row])) +
           " of " + quotedText(column.name);
}

std::vector<const Column*> Table::withRole(Role role) const {
    std::vector<const Column*> found;
    for (const Column& column : columns) {
        if (column.role == role) {
            found.push_back(&column);
        }
    }
    return found;
}

Statistics statisticsOf(const std::vector<double>& numbers) {
    Statistics result;
    long double sum = 0; // whose range holds the square of any double
    for (const double number : numbers) {
        if (!std::isnan(number)) {
            result.lowest = result.count == 0 ? number : std::min(result.lowest, number);
            result.highest = result.count == 0 ? number : std::max(result.highest, number);
            sum += number;
            ++result.count;
        }
    }
    if (result.count == 0) {
        return result;
    }
    const long double mean = sum / static_cast<long double>(result.count);
    long double squares = 0;
    for (const double number : numbers) {
        squares += std::isnan(number) ? 0 : (number - mean) * (number - mean);
    }
    result.mean = static_cast<double>(mean);
    result.sd = static_cast<double>(std::sqrt(squares / static_cast<long double>(result.count)));
    return result;
}

std::vector<double> sampleOf(const std::vector<double>& numbers, Index count) {
    const RowSample chosen(std::ssize(numbers), count);
    std::vector<double> sample;
    for (Index i = 0; i < chosen.size(); ++i) {
        // A gap gives way to the next number of its stretch, so that a sparse column still gives many.
        const Index first = i * chosen.step();
        const Index length = std::min(chosen.step(), std::ssize(numbers) - first);
        for (Index tried = 0; tried < length; ++tried) {
            if (const double number = numbers[first + (chosen[i] - first + tried) % length];
                !std::isnan(number)) {
                sample.push_back(number);
                break;
            }
        }
    }
    return sample;
}

double quantileOf(std::vector<double>& sample, double share) {
    const auto place = sample.begin() + std::lround(share * static_cast<double>(sample.size() - 1));
    std::ranges::nth_element(sample, place);
    return *place;
}

} // namespace prunescope
