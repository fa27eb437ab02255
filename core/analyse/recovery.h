#pragma once

#include "core/run/frame.h"

namespace prunescope {

/// A true source, and the estimate that comes closest to it.
struct Recovery {
    std::vector<double> truth{};    ///< in the frame's rows
    std::vector<double> estimate{}; ///< on the truth's scale
    double snr = 0;                 ///< in decibels
    /// Separated sources are matched one to one. Before that they are fixed only up to a rotation, so the
    /// estimate is their best mix.
    std::optional<Index> source{};
};

Recovery recoveryOf(const std::vector<double>& trueSource, const Frame& frame);

} // namespace prunescope
