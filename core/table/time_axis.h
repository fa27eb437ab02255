#pragma once

#include "core/table/table.h"

namespace prunescope {

/// Where each row lies along a recording: at its time if the table has a rising column of them, and otherwise
/// at its place from 1.
class TimeAxis {
public:
    /// The table must outlive it.
    explicit TimeAxis(const Table& table);

    QString title() const;
    bool isRows() const { return times_ == nullptr; }
    double placeOf(Index row) const {
        return times_ != nullptr ? times_->numbers[row] - origin_ : static_cast<double>(row + 1);
    }
    Index rowNear(double place) const;
    /// Dates are text, so they only name the rows' places. Null without any.
    const Column* dates() const { return dates_; }

private:
    const Table* table_;
    const Column* times_ = nullptr;
    const Column* dates_ = nullptr;
    double origin_ = 0; ///< taken off times such as Unix's, whose changes would be lost in their size
};

} // namespace prunescope
