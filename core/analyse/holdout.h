#pragma once

#include "core/base/index.h"

#include <optional>
#include <stop_token>

namespace prunescope {

class Run;

/// Root mean square errors on the hidden cells, in their columns' standard deviations.
struct HoldoutScore {
    double error = 0;
    double linearError = 0; ///< of factor analysis
    Index cells = 0;
    Index factors = 0; ///< which factor analysis has chosen for itself
};

/// Nothing unless the run holds cells out.
std::optional<HoldoutScore> holdoutScoreOf(const Run& run, const std::stop_token& stop = {});

} // namespace prunescope
