#pragma once

#include "core/methods/nfa/posterior.h"

#include <vector>

namespace prunescope::nfa {

inline constexpr double unitThreshold = 1;
inline constexpr double sourceThreshold = 0.1;

/// mean_k(B̄² / B̃): how far each unit's outgoing weights stand out of their own uncertainty.
Eigen::ArrayXd unitSignal(PosteriorView q);

/// var(s̄) / mean(s̃): the same for each source.
Eigen::ArrayXd sourceSignal(PosteriorView q, int threads = 1);

/// By the thresholds alone. A source counts only if some unit does.
Index unitsInUse(PosteriorView q);
Index sourcesInUse(PosteriorView q);

/// Which units and sources are in use. Signals flicker near their thresholds, so a change counts only once it
/// has lasted a few iterations.
class Usage {
public:
    static constexpr int patience = 5;

    Usage() = default;
    /// Everything starts in use.
    explicit Usage(const Shape& shape) : units_(shape.units), sources_(shape.sources) {}

    Usage(const std::vector<bool>& units, const std::vector<bool>& sources);

    /// Call once an iteration.
    void observe(PosteriorView q, int threads = 1) { update(q, patience, threads); }
    /// Applies the thresholds at once, for a posterior that will not move again.
    void settle(PosteriorView q) { update(q, 1, 1); }

    /// For a unit that the user holds off, brings back or adds.
    void setUnit(Index unit, bool inUse);

    std::vector<bool> units() const;
    /// A source is in use only while some unit is.
    std::vector<bool> sources() const;

    void describe(auto& fields) { fields("units", units_)("sources", sources_); }

private:
    struct Switch {
        bool on = true;
        int dissent = 0; ///< iterations in a row that disagreed

        void describe(auto& fields) { fields("on", on)("dissent", dissent); }
    };

    void update(PosteriorView q, int needed, int threads);

    std::vector<Switch> units_;
    std::vector<Switch> sources_;
};

} // namespace prunescope::nfa
