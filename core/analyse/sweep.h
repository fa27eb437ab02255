#pragma once

#include "core/model/frame.h"
#include "core/run/settings.h"

#include <stop_token>

namespace prunescope {

/// Runs that differ in how many units, or sources, they are offered.
struct Sweep {
    static constexpr int mostPoints = 16;

    struct Point {
        int offered = 0;
        Index inUse = 0;
        Estimate cost{};
    };

    Part part = Part::Unit;
    std::vector<int> offers{};
    std::vector<Point> points{}; ///< so far
    Index cells = 0;

    /// From `first` to `last`, both included, in steps as even as can be.
    static Sweep over(Part part, int first, int last);
    bool isDone() const { return points.size() == offers.size(); }
    /// Trains the next offer. A tight offer often ends in a poor optimum, so each gets at least three starts.
    void extend(const std::shared_ptr<const Table>& table, Settings settings, const std::stop_token& stop);
    /// The smallest offer that is as good as any.
    int bestOffer() const;
    /// Claims nothing about the sizes that were not tried.
    QString verdict() const;
};

} // namespace prunescope
