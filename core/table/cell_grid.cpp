#include "core/table/cell_grid.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/table_limits.h"

namespace prunescope {

void CellGrid::addCell(std::string_view text) {
    text_ += text;
    cellStarts_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void CellGrid::endRow(int line) {
    if (text_.size() == cellStarts_[rowStarts_.back()]) {
        emptyRows_ += std::ssize(cellStarts_) - rowStarts_.back() > 2 ? 1 : 0;
        cellStarts_.resize(rowStarts_.back() + 1);
        return;
    }
    rowStarts_.push_back(static_cast<std::uint32_t>(cellStarts_.size() - 1));
    lines_.push_back(line);
    if (rows() > limits::rows + 1 || rowStarts_.back() > limits::cells + limits::columns) {
        throw InputError(
            QString("The table is too large by line %1: the limits are %2 and %3. Use a sample of its rows.")
                .arg(line)
                .arg(countText(limits::rows, "row"), countText(limits::cells, "cell")));
    }
}

CellGrid CellGrid::transposed() const {
    for (Index row = 1; row < rows(); ++row) {
        if (width(row) != width(0)) {
            throw InputError(QString("Line %1 has %2 and line %3 has %4, so the table cannot be transposed.")
                                 .arg(line(0))
                                 .arg(countText(width(0), "cell"))
                                 .arg(line(row))
                                 .arg(width(row)));
        }
    }
    CellGrid turned;
    for (Index column = 0; rows() > 0 && column < width(0); ++column) {
        for (Index row = 0; row < rows(); ++row) {
            turned.addCell(cell(row, column));
        }
        turned.endRow(static_cast<int>(column + 1));
    }
    return turned;
}

} // namespace prunescope
