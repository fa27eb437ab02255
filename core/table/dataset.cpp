#include "core/table/dataset.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace prunescope {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

bool isSeen(double cell) {
    return !std::isnan(cell);
}

double smallestStep(std::vector<double> numbers) {
    std::erase_if(numbers, [](double number) { return std::isnan(number); });
    std::ranges::sort(numbers);
    double smallest = numbers.back() - numbers.front();
    for (std::size_t i = 1; i < numbers.size(); ++i) {
        // 0.3 and 0.1 + 0.2 are one value, reached by different arithmetic.
        if (const double step = numbers[i] - numbers[i - 1]; step > 1e-15 * std::abs(numbers[i])) {
            smallest = std::min(smallest, step);
        }
    }
    return smallest;
}

void holdOut(Dataset& data, double share) {
    constexpr Index fewestKept = 3; // of each column
    Random random(0, Random::Stream::Holdout);
    for (Index first = 0; share > 0 && first < std::ssize(data.values); first += data.rows) {
        Index left = std::ranges::count_if(std::span(data.values).subspan(first, data.rows), isSeen);
        for (Index place = first; place < first + data.rows; ++place) {
            if (random.uniform() < share && isSeen(data.values[place]) && left-- > fewestKept) {
                data.heldOut.push_back(place);
                data.values[place] = gap;
            }
        }
    }
}

/// With many more rows, spare units earn their keep by bending the sources to suit a factorised posterior,
/// and each must then be taken out by a slow trial.
std::vector<Index> trainingSample(const Dataset& data) {
    constexpr Index furtherRows = 1250; // with which the size of the sample was measured
    constexpr Index leastCells = 100;   // of each column
    if (data.rows <= 2 * Dataset::mostShown) {
        return {};
    }
    std::vector<Index> rows;
    std::vector<bool> isTaken(data.rows);
    const auto take = [&](Index row) {
        if (!isTaken[row]) {
            isTaken[row] = true;
            rows.push_back(row);
        }
    };
    std::ranges::for_each(data.shown.list(), take);
    std::ranges::for_each(RowSample(data.rows, furtherRows).list(), take);
    // A column that is nearly all gaps brings rows of its own.
    for (Index first = 0; first < std::ssize(data.values); first += data.rows) {
        const auto hasCell = [&](Index row) { return isSeen(data.values[first + row]); };
        if (std::ranges::count_if(rows, hasCell) < leastCells) {
            std::vector<Index> seen = RowSample(data.rows).list();
            std::erase_if(seen, std::not_fn(hasCell));
            for (const Index place : RowSample(std::ssize(seen), leastCells).list()) {
                take(seen[place]);
            }
        }
    }
    return 2 * std::ssize(rows) > data.rows ? std::vector<Index>() : rows;
}

} // namespace

Estimate ColumnScale::restored(Estimate seen) const {
    const Estimate y{offset + scale * seen.value, scale * seen.error};
    return logShift ? Estimate{std::exp(y.value) - *logShift, std::exp(y.value) * y.error} : y;
}

Table restoredTable(std::span<const double> cells, const std::vector<ColumnScale>& scales) {
    Table table{.name = {}, .rows = std::ssize(cells) / std::ssize(scales)};
    auto cell = cells.begin();
    for (const ColumnScale& scale : scales) {
        Column& column = table.columns.emplace_back(Column{scale.name});
        column.numbers.resize(table.rows);
        std::ranges::generate(column.numbers, [&] { return scale.restored({*cell++}).value; });
    }
    return table;
}

std::vector<double> columnVariances(const Dataset& data) {
    std::vector<double> variances;
    for (auto first = data.values.begin(); first != data.values.end(); first += data.rows) {
        double squares = 0;
        double count = 0;
        for (const double value : std::span(first, data.rows)) {
            squares += std::isnan(value) ? 0 : value * value;
            count += std::isnan(value) ? 0 : 1;
        }
        variances.push_back(squares / count);
    }
    return variances;
}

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
        if (std::ranges::any_of(column->numbers, [](double number) { return std::abs(number) > 1e300; })) {
            throw InputError("Cannot train on " + table.name + ": the column " + quotedText(column->name) +
                             " holds a number beyond ±10³⁰⁰.");
        }
    }
}

Dataset prepareDataset(const Table& table, bool standardise, double holdout, const std::stop_token& stop) {
    requireTrainable(table);
    const auto used = table.withRole(Role::Used);
    Dataset data{.rows = table.rows, .shown = RowSample(table.rows, Dataset::mostShown)};
    double commonScale = 0;
    for (const Column* column : used) {
        throwIfCancelled(stop);
        std::vector<double> numbers = column->numbers;
        std::ranges::transform(numbers, numbers.begin(),
                               [&](double number) { return column->transformed(number); });
        const Statistics statistics = statisticsOf(numbers);
        data.columns.push_back({column->name, statistics.mean, statistics.sd,
                                smallestStep(std::move(numbers)), column->logShift});
        commonScale = std::hypot(commonScale, statistics.sd / std::sqrt(used.size()));
    }
    for (ColumnScale& column : data.columns) {
        column.scale = standardise && !table.image ? column.scale : commonScale;
    }
    fillValues(data, table);
    holdOut(data, holdout);
    data.sample = trainingSample(data);
    return data;
}

void fillValues(Dataset& data, const Table& table) {
    data.values.resize(data.rows * data.columns.size());
    auto value = data.values.begin();
    for (auto scale = data.columns.begin(); const Column* column : table.withRole(Role::Used)) {
        value = std::ranges::transform(column->numbers, value, [&](double number) {
                    return scale->standardised(number);
                }).out;
        ++scale;
    }
    for (const Index place : data.heldOut) {
        data.values[place] = gap;
    }
}

} // namespace prunescope
