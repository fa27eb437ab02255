#pragma once

#include "core/methods/lococode/training.h"
#include "core/model/snapshot.h"

namespace prunescope {

/// The table, which a snapshot needs because its codes are computed when they are asked for.
struct LococodeData {
    lococode::Cells cells;
    std::vector<double> variances;

    explicit LococodeData(const Dataset& data);
};

std::shared_ptr<Snapshot> makeLococodeSnapshot(const lococode::Progress& progress, Index rowStep,
                                               std::shared_ptr<const LococodeData> data);

} // namespace prunescope
