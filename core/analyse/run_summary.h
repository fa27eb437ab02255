#pragma once

#include "core/run/holdout.h"
#include "core/run/settings.h"

namespace prunescope {

class Run;

/// What is kept of a finished run, to compare it with others.
struct RunSummary {
    QString table;
    QString tryText; ///< empty unless it is a try
    Settings settings;
    /// Costs can be compared only if this is the same: it changes with the rows, the columns, their scaling
    /// and the hidden cells.
    std::size_t dataKey = 0;
    Index rows = 0;
    Index columns = 0;

    StopReason stop = StopReason::Converged;
    Index unitsOffered = 0;
    Index sources = 0;
    Estimate cost{}; ///< sampled
    std::optional<HoldoutScore> holdout{};
    std::vector<double> costs{}; ///< at each iteration
    std::vector<int> units{};    ///< in use, likewise

    /// Whether it would be no news beside the other.
    bool repeats(const RunSummary& other) const {
        return dataKey == other.dataKey && settings == other.settings && tryText == other.tryText &&
               costs == other.costs;
    }
};

RunSummary summarise(const Run& run, const std::stop_token& stop = {});

} // namespace prunescope
