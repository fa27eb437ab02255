#pragma once

#include "core/model/snapshot.h"

#include <cmath>

namespace prunescope::testing {

/// How many of an image's bars match a unit in use, with a cosine above 0.8. No unit can match two.
inline Index barsFound(const Frame& frame, Index side) {
    const std::vector<Wiring> wiring = frame.model->wiring();
    Index found = 0;
    for (Index bar = 0; bar < 2 * side; ++bar) {
        const auto matches = [&](Index unit) {
            double along = 0;
            double squares = 0;
            for (Index pixel = 0; pixel < side * side; ++pixel) {
                const double weight = wiring[unit].outgoing[pixel].value;
                along += pixel / side == bar || pixel % side == bar - side ? weight : 0;
                squares += weight * weight;
            }
            return std::abs(along) > 0.8 * std::sqrt(squares * static_cast<double>(side));
        };
        found += std::ranges::any_of(frame.record.liveUnits(), matches) ? 1 : 0;
    }
    return found;
}

inline bool hasExactlyTheBars(const Frame& frame, Index side) {
    return frame.record.unitsInUse() == 2 * side && barsFound(frame, side) == 2 * side;
}

} // namespace prunescope::testing
