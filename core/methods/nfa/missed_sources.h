#pragma once

#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <span>
#include <stop_token>

namespace prunescope::nfa {

/// A principal component of a model's residuals, which are in units of its noise.
struct MissedSource {
    double variance = 1; ///< λ
    Eigen::ArrayXd direction;
    Eigen::ArrayXd scores;
};

/// At most `most`, and no more than there are sleeping units and sources to carry. Each stands out of what
/// chance would give, and would gain `leastGain` nats.
std::vector<MissedSource> missedSources(PosteriorView q, const Observations& data, Index most,
                                        double leastGain, const std::stop_token& stop);

/// Each wakes a source, and a unit that passes it on.
Posterior withSources(Posterior q, std::span<const MissedSource> missed);

} // namespace prunescope::nfa
