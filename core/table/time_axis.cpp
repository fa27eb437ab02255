#include "core/table/time_axis.h"

#include "core/base/text.h"

#include <QDate>

#include <algorithm>

namespace prunescope {
namespace {

/// In any format: a recording's dates do not come back once they have passed. Those that begin with the year
/// sort as text, and must be in order.
bool areInSequence(const TextCells& dates) {
    const Index rows = std::min<Index>(dates.size(), 5000);
    std::vector<std::string_view> runs;
    for (Index row = 0; row < rows; ++row) {
        if (row == 0 || dates[row] != dates[row - 1]) {
            runs.push_back(dates[row]);
        }
    }
    const bool isYearFirst = QDate::fromString(toText(runs.front().substr(0, 10)), Qt::ISODate).isValid();
    if (runs.size() < 2 ||
        (isYearFirst && !std::ranges::is_sorted(runs) && !std::ranges::is_sorted(runs, std::greater{}))) {
        return false;
    }
    std::ranges::sort(runs);
    return std::ranges::adjacent_find(runs) == runs.end();
}

} // namespace

TimeAxis::TimeAxis(const Table& table) : table_(&table) {
    for (const Column& column : table.columns) {
        const std::vector<double>& numbers = column.numbers;
        if (!column.isTime || column.role != Role::Label) {
            continue;
        }
        const bool rises =
            column.isNumeric() &&
            std::ranges::adjacent_find(numbers, [](double one, double next) { return !(next >= one); }) ==
                numbers.end() &&
            numbers.back() > numbers.front();
        const bool countsRows = rises && numbers.front() <= 1 &&
                                numbers.back() - numbers.front() == static_cast<double>(table.rows - 1) &&
                                column.name.startsWith("column ");
        if (rises && !countsRows) {
            times_ = &column;
            origin_ =
                std::abs(numbers.front()) > 100 * (numbers.back() - numbers.front()) || numbers.front() > 1e9
                    ? numbers.front()
                    : 0;
            return;
        }
        if (!column.isNumeric() && areInSequence(column.texts)) {
            dates_ = &column;
            return;
        }
    }
}

QString TimeAxis::title() const {
    if (const Column* column = times_ != nullptr ? times_ : dates_) {
        return column->name + (origin_ == 0 ? "" : ", from " + shortestText(origin_));
    }
    return table_->rowNumbers.empty() ? "Row" : "Row, of those kept";
}

Index TimeAxis::rowNear(double place) const {
    if (times_ == nullptr) {
        return std::clamp<Index>(std::llround(place) - 1, 0, table_->rows - 1);
    }
    const Index next = std::min(table_->rows - 1, std::ranges::lower_bound(times_->numbers, place + origin_) -
                                                      times_->numbers.begin());
    return next > 0 && place - placeOf(next - 1) < placeOf(next) - place ? next - 1 : next;
}

} // namespace prunescope
