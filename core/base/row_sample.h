#pragma once

#include "core/base/index.h"

#include <memory>
#include <vector>

namespace prunescope {

/// Some rows that stand for all of them: one at random from each stretch of step() rows, in rising order.
/// Evenly spaced rows would all be of one kind where kinds take turns, as before and after do.
///
/// The choice depends on the two sizes alone. It is cheap to copy, and Eigen takes it as a list of indices.
class RowSample {
public:
    /// Every row.
    explicit RowSample(Index total = 0) : size_(total) {}
    /// Every row, unless there are more than `most`.
    RowSample(Index total, Index most);
    /// A choice that was made earlier, of one row from each stretch.
    RowSample(Index total, std::vector<Index> rows);

    Index size() const { return size_; }
    Index step() const { return step_; }
    bool isWhole() const { return step_ == 1; }
    Index operator[](Index place) const { return rows_ ? (*rows_)[place] : place; }
    /// The place of the sampled row that stands for this one.
    Index placeOf(Index row) const { return row / step_; }
    bool holds(Index row) const { return (*this)[placeOf(row)] == row; }
    std::vector<Index> list() const;

    /// A copy equals its original. The same choice, made again, need not.
    bool operator==(const RowSample&) const = default;

private:
    Index size_ = 0;
    Index step_ = 1;
    std::shared_ptr<const std::vector<Index>> rows_; ///< null if it is whole
};

} // namespace prunescope
