#pragma once

#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <stop_token>

namespace prunescope::nfa {

/// A source can be too weak to pay for itself on a sample, and yet do so on the whole table. Each principal
/// component of the residuals that gains `leastGain` nats wakes a source and a unit, while any are asleep.
Posterior withMissedSources(Posterior q, const Observations& data, double leastGain,
                            const std::stop_token& stop);

} // namespace prunescope::nfa
