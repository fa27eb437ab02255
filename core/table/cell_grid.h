#pragma once

#include "core/base/index.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace prunescope {

/// A file's cells as UTF-8 text, before anything is made of them. Rows may differ in length.
class CellGrid {
public:
    Index rows() const { return std::ssize(lines_); }
    Index width(Index row) const { return rowStarts_[row + 1] - rowStarts_[row]; }
    /// Where the row starts in the file, from 1.
    int line(Index row) const { return lines_[row]; }
    /// Rows with separators but nothing between them, which are left out like blank lines.
    Index emptyRows() const { return emptyRows_; }

    /// Empty beyond the end of the row.
    std::string_view cell(Index row, Index column) const {
        if (column >= width(row)) {
            return {};
        }
        const Index at = rowStarts_[row] + column;
        return {text_.data() + cellStarts_[at], cellStarts_[at + 1] - cellStarts_[at]};
    }

    void addCell(std::string_view text);
    /// Throws InputError once the grid outgrows the limits.
    void endRow(int line);

    CellGrid transposed() const;

private:
    std::string text_;
    std::vector<std::uint32_t> cellStarts_{0};
    std::vector<std::uint32_t> rowStarts_{0};
    std::vector<int> lines_;
    Index emptyRows_ = 0;
};

} // namespace prunescope
