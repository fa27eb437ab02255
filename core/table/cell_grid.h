#pragma once

#include "core/table/table.h"

#include <functional>
#include <span>

namespace prunescope {

/// One row's cells as UTF-8 text, before anything is made of them.
struct Row {
    int line = 0; ///< where it starts in the file, from 1
    std::span<const std::string_view> cells;

    Index width() const { return std::ssize(cells); }
    /// Empty beyond the end.
    std::string_view operator[](Index column) const {
        return column < width() ? cells[column] : std::string_view();
    }
    Index filledCells() const;
    /// Its first cell that is not empty, without a closing colon.
    std::string_view lead() const;
};

/// The row lasts only for the call. Returns whether to go on.
using RowVisitor = std::function<bool(const Row&)>;

/// Goes through a table's rows from the start, each time that it is called.
using RowStream = std::function<void(const RowVisitor&)>;

/// Rows in memory. They may differ in length.
class CellGrid {
public:
    Index rows() const { return std::ssize(lines_); }
    Index cells() const { return cells_.size(); }
    Index width(Index row) const { return rowStarts_[row + 1] - rowStarts_[row]; }
    /// The width that holds the most cells, from this row on.
    Index usualWidth(Index first = 0) const;

    void add(const Row& row);
    /// Its cells last until `buffer` changes.
    Row row(Index index, std::vector<std::string_view>& buffer) const;
    /// With each row padded to at least this width.
    void visit(const RowVisitor& visitor, Index leastWidth = 0) const;

    /// Goes through the columns as if they were the rows, without the titles and comments around the table.
    /// Throws InputError if the other rows differ in length.
    void visitTransposed(const RowVisitor& visitor, Index leastWidth = 0) const;

private:
    TextCells cells_;
    std::vector<Index> rowStarts_{0};
    std::vector<int> lines_;
};

} // namespace prunescope
