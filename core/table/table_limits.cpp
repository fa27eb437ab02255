#include "core/table/table_limits.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <algorithm>

namespace prunescope::limits {

void require(Index tableRows, Index tableColumns) {
    if (tableColumns > columns) {
        throw InputError("The table has " + countText(tableColumns, "column") + ", and the limit is " +
                         fixedText(columns) + ". If each line is one variable, transpose it (--transpose).");
    }
    if (const Index room = std::min(rows, cells / std::max<Index>(1, tableColumns)); tableRows > room) {
        throw InputError("The table has too many rows: with " + countText(tableColumns, "column") + ", " +
                         countText(room, "row") + " would fit. The limits are " + countText(rows, "row") +
                         " and " + countText(cells, "cell") + ". Use a sample of its rows.");
    }
}

} // namespace prunescope::limits
