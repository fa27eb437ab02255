#pragma once

#include "core/table/dataset.h"

#include <memory>

namespace prunescope {

/// What a model is measured against: the table as it sees it, and that table's principal components.
struct Yardstick {
    std::shared_ptr<const Table> table;
    std::vector<const Column*> columns; ///< the used ones
    std::vector<ColumnScale> scales;
    std::vector<double> sds;        ///< of the columns, as the model sees them
    std::vector<double> components; ///< one after another, the largest first

    /// NaN in a gap.
    double standardised(Index row, Index column) const {
        return (columns[column]->transformed(columns[column]->numbers[row]) - scales[column].offset) /
               scales[column].scale;
    }
    double restored(double value, Index column) const { return scales[column].restored({value}).value; }
};

Yardstick yardstickOf(std::shared_ptr<const Table> table, const Dataset& data, Index components,
                      const std::stop_token& stop = {});

} // namespace prunescope
