#pragma once

#include "core/base/index.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace prunescope {

enum class StopReason { Converged, IterationLimit, Interrupted };

/// The few numbers that are kept for every iteration.
struct Record {
    int iteration = 0;
    bool warmingUp = true;
    double cost = 0;
    std::vector<double> unitStrength{}; ///< what sinks when a unit goes off: for NFA, its B variance
    std::vector<bool> unitInUse{};
    std::vector<bool> sourceInUse{};

    Index unitsInUse() const { return std::ranges::count(unitInUse, true); }
    Index sourcesInUse() const { return std::ranges::count(sourceInUse, true); }
    bool operator==(const Record&) const = default;
};

struct SourceEstimate {
    Index id = 0; ///< its place in Record::sourceInUse
    bool inUse = true;
    double relevance = 0;
    std::vector<double> mean{}; ///< one for each of the frame's rows
    std::vector<double> sd{};
};

/// One moment of a run, for any method. It is never changed once made, so threads may share it.
struct Frame {
    /// A frame for the window keeps no more rows than this.
    static constexpr Index shownRows = 5000;

    Record record;
    std::optional<StopReason> stop{};
    Index rowStep = 1; ///< it holds rows 0, rowStep, 2 rowStep, …
    /// Users see them numbered in this order. In a run's last frame the most relevant come first.
    std::vector<SourceEstimate> sources{};
    std::vector<double> noise{}; ///< each column's, as a share of that column's standard deviation
};

} // namespace prunescope
