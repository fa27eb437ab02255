#pragma once

#include "core/model/snapshot.h"

namespace prunescope {

/// The rows of the table in which a unit's output stands apart, most first, if they are only a few: no more
/// than 2% of the rows hold nine tenths of its squared distance from its median. Otherwise none. The snapshot
/// must hold every row.
std::vector<Index> rowsServedBy(const Snapshot& model, Index unit);

/// What every unit of a finished run is worth, measured on all its rows, since one that serves only a few
/// rows may have none of them in a frame.
struct Appraisal {
    std::vector<Price> prices{};
    std::vector<std::vector<Index>> servedRows{};
};

Appraisal appraise(const Snapshot& model, const Record& record);

} // namespace prunescope
