#pragma once

#include "core/table/cell_grid.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace prunescope {

/// Where the table lies in a grid, among titles, comments and footers.
struct Outline {
    QStringList names;       ///< one per column, all different
    std::vector<Index> rows; ///< the grid's rows that hold data
    QStringList notes;
};

/// Throws InputError when a row does not fit the others.
Outline findOutline(const CellGrid& grid, std::optional<int> headerLine);

} // namespace prunescope
