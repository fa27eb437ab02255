#pragma once

#include "core/analyse/holdout.h"
#include "core/model/frame.h"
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
    Estimate cost{};  ///< Trainer's measured one
    double error = 0; ///< the root mean square of the reconstruction's, on the cells that it trained on
    std::optional<HoldoutScore> holdout{};
    std::vector<double> costs{}; ///< at each iteration
    std::vector<int> units{};    ///< in use, likewise

    /// Whether their costs are on one scale. LOCOCODE's also changes with the penalty's weights and the units
    /// on offer.
    bool sharesCostWith(const RunSummary& other) const {
        const auto scaleOf = [](const Settings& s) {
            return specOf(s.method).isBayesian
                       ? std::tuple(s.method, 0.0, 0.0, 0)
                       : std::tuple(s.method, s.strength * s.t1, s.strength * s.t2, s.units);
        };
        return dataKey == other.dataKey && scaleOf(settings) == scaleOf(other.settings);
    }

    /// Whether it would be no news beside the other. Of the costs, a saved run keeps only the last exactly.
    bool repeats(const RunSummary& other) const {
        return dataKey == other.dataKey && settings == other.settings && tryText == other.tryText &&
               units == other.units && costs.back() == other.costs.back();
    }
};

RunSummary summarise(const Run& run, const std::stop_token& stop = {});

} // namespace prunescope
