#include "core/table/table.h"

#include <QLocale>

#include <algorithm>
#include <cmath>

namespace prunescope {

Index Column::missingCount() const {
    return isNumeric() ? std::ranges::count_if(numbers, [](double number) { return std::isnan(number); })
                       : std::ranges::count(codes, noLevel);
}

QString Column::text(Index row) const {
    if (!codes.empty()) {
        return levels.value(codes[row]);
    }
    return std::isnan(numbers[row]) ? QString()
                                    : QString::number(numbers[row], 'g', QLocale::FloatingPointShortest);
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

} // namespace prunescope
