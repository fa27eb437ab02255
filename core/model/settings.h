#pragma once

#include "core/model/method.h"

namespace prunescope {

enum class StartChoice { Automatic, Components, Neighbours, Both };

/// What a run is asked for. Their flags, limits and defaults are in core/model/settings.h.
struct Settings {
    /// Left for `resolve` to choose from the table.
    static constexpr int automatic = 0;
    static constexpr double automaticStrength = -1; ///< since 0 turns the penalty off
    static constexpr int mostUnits = 300;
    static constexpr int mostSources = 50;

    Method method = Method::Nfa;
    int units = automatic;
    int sources = automatic;
    double strength = automaticStrength;
    int seed = 0;
    int restarts = 1;
    StartChoice start = StartChoice::Automatic;
    double t1 = 1;
    double t2 = 1;
    double holdout = 0;
    bool prune = true;
    bool separate = false;
    int maxIterations = 50'000;
    int threads = automatic;
    bool standardise = true;

    bool operator==(const Settings&) const = default;
};

} // namespace prunescope
