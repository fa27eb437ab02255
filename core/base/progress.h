#pragma once

#include "core/base/cancel.h"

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
};

} // namespace prunescope
