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

    void reach(Index done, Index total) const {
        reach(static_cast<double>(done) / static_cast<double>(total));
    }
};

} // namespace prunescope
