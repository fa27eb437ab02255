#include "core/table/formats/number_matrix.h"

#include "core/base/input_error.h"
#include "core/table/cell_value.h"
#include "core/table/table_limits.h"

#include <algorithm>

namespace prunescope {

NumberMatrix::NumberMatrix(Index rows, Index columns, Order order, const Dialect& dialect)
    : table_{.name = {}, .rows = dialect.transpose ? columns : rows, .dialect = dialect},
      fillsColumns_((order == Order::ByColumns) != dialect.transpose),
      missingCodes_(numbersAmong(dialect.missing)) {
    if (rows < 1 || columns < 1) {
        throw InputError("The table is empty.");
    }
    columns = dialect.transpose ? rows : columns;
    limits::require(table_.rows, columns);
    for (Index number = 1; number <= columns; ++number) {
        table_.columns.push_back({QString("column %1").arg(number)});
        table_.columns.back().numbers.reserve(table_.rows);
    }
}

void NumberMatrix::add(double cell) {
    std::vector<double>& numbers = table_.columns[next_].numbers;
    numbers.push_back(std::ranges::count(missingCodes_, cell) > 0 ? std::numeric_limits<double>::quiet_NaN()
                                                                  : cell);
    if (!fillsColumns_ || std::ssize(numbers) == table_.rows) {
        next_ = next_ + 1 < std::ssize(table_.columns) ? next_ + 1 : 0;
    }
}

} // namespace prunescope
