#pragma once

#include "core/base/cancel.h"
#include "core/base/index.h"

#include <functional>

namespace prunescope {

/// Lets a long job be watched and cancelled.
struct Progress {
    std::stop_token stop{};
    std::function<void(double share)> show{};

    /// Throws Cancelled once a stop is requested.
    void reach(double share) const {
        throwIfCancelled(stop);
        if (show) {
            show(share);
        }
    }

    /// For a stage of the job, whose own shares run from 0 to 1.
    Progress part(double from, double to) const {
        return {stop, [whole = show, from, to](double share) {
                    if (whole) {
                        whole(from + share * (to - from));
                    }
                }};
    }

    /// For one of `count` stages that take equally long.
    Progress piece(Index index, Index count) const {
        const double share = 1 / static_cast<double>(count);
        return part(share * static_cast<double>(index), share * static_cast<double>(index + 1));
    }

    void reach(Index done, Index total) const {
        reach(static_cast<double>(done) / static_cast<double>(total));
    }
};

} // namespace prunescope
