#pragma once

#include "core/table/dataset.h"

#include <limits>
#include <memory>

namespace prunescope {

/// What a model is measured against: the table as it sees it, and that table's principal components.
struct Yardstick {
    std::shared_ptr<const Table> table;
    std::vector<const Column*> columns; ///< the used ones
    std::vector<ColumnScale> scales;
    std::vector<double> sds;        ///< of the columns, as the model sees them
    std::vector<double> components; ///< one after another, the largest first
    std::vector<bool> unseen;       ///< column by column: the gaps, and the cells that are held out

    /// NaN where the model has not seen the cell.
    double standardised(Index row, Index column) const {
        if (unseen[column * table->rows + row]) {
            return std::numeric_limits<double>::quiet_NaN();
        }
        return scales[column].standardised(columns[column]->numbers[row]);
    }
    bool hasCellsIn(Index row) const {
        for (Index cell = row; cell < std::ssize(unseen); cell += table->rows) {
            if (!unseen[cell]) {
                return true;
            }
        }
        return false;
    }
    double restored(double value, Index column) const { return scales[column].restored({value}).value; }
};

Yardstick yardstickOf(std::shared_ptr<const Table> table, const Dataset& data, Index components,
                      const std::stop_token& stop = {});

} // namespace prunescope
