#include "core/table/dataset.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace prunescope {
namespace {

double smallestGap(std::vector<double> numbers) {
    std::erase_if(numbers, [](double number) { return std::isnan(number); });
    std::ranges::sort(numbers);
    double smallest = numbers.back() - numbers.front();
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        // 0.3 and 0.1 + 0.2 are one value, reached by different arithmetic.
        if (const double gap = numbers[i] - numbers[i - 1]; gap > 1e-15 * std::abs(numbers[i])) {
            smallest = std::min(smallest, gap);
        }
    }
    return smallest;
}

} // namespace

void requireTrainable(const Table& table) {
    constexpr Index mostReasons = 5;
    const auto used = table.withRole(Role::Used);
    if (used.size() < 2) {
        QStringList lines{"Cannot train on " + table.name +
                          ": fewer than two columns hold numbers that vary."};
        for (const Column& column : table.columns) {
            if (column.role != Role::Used && lines.size() <= mostReasons) {
                lines << "  " + quotedText(column.name) + ": " + column.reason;
            }
        }
        throw InputError(lines.join('\n'));
    }
    for (const Column* column : used) {
        if (const Statistics range = statisticsOf(column->numbers);
            std::max(-range.lowest, range.highest) > 1e300) {
            throw InputError("Cannot train on " + table.name + ": the column " + quotedText(column->name) +
                             " holds a number beyond ±10³⁰⁰.");
        }
    }
}

Dataset prepareDataset(const Table& table, bool standardise, const std::stop_token& stop) {
    requireTrainable(table);
    const auto used = table.withRole(Role::Used);
    Dataset data{table.rows};
    double commonScale = 0;
    for (const Column* column : used) {
        throwIfCancelled(stop);
        const Statistics statistics = statisticsOf(column->numbers);
        data.columns.push_back({column->name, statistics.mean, statistics.sd, smallestGap(column->numbers)});
        commonScale = std::hypot(commonScale, statistics.sd / std::sqrt(used.size()));
    }
    data.values.reserve(table.rows * used.size());
    for (std::size_t k = 0; k < used.size(); ++k) {
        ColumnScale& column = data.columns[k];
        column.scale = standardise ? column.scale : commonScale;
        for (const double number : used[k]->numbers) {
            data.values.push_back((number - column.offset) / column.scale);
        }
    }
    return data;
}

} // namespace prunescope
