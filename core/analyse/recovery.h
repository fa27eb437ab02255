#pragma once

#include "core/analyse/yardstick.h"
#include "core/model/frame.h"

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

/// Of each of the table's true sources.
std::vector<Recovery> recoveriesOf(const Table& table, const Frame& frame);

/// The same by FastICA, on as many principal components as there are true sources, in the frame's rows.
std::vector<Recovery> linearRecoveriesOf(const Frame& frame, const Yardstick& yardstick);

/// The share of rows whose nearest neighbour among the sources has the same label, in a sample.
double labelAgreement(const Column& label, const Frame& frame);

} // namespace prunescope
