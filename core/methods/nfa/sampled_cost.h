#pragma once

#include "core/base/estimate.h"
#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <cstdint>
#include <stop_token>

namespace prunescope::nfa {

/// The cost with its one approximation, the moments of tanh, replaced by draws from q run through the plain
/// network. The optimiser exploits any error in those moments, so runs are compared by this.
Estimate sampleCost(PosteriorView q, const Observations& data, std::uint32_t seed, int threads,
                    const std::stop_token& stop = {}, Index pairs = 32);

} // namespace prunescope::nfa
