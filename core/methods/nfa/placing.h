#pragma once

#include "core/base/gap_filling.h"
#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <stop_token>

// A posterior's network, held fixed, on the rows of its table.
namespace prunescope::nfa {

/// The posterior for the whole table, from one over these of its rows. The others get their most probable
/// sources.
Posterior widened(PosteriorView q, const std::vector<Index>& rows, const Observations& table, int threads,
                  const std::stop_token& stop);

/// The mean and variance of a measurement in each gap. The factorised posterior would be too sure of them: it
/// holds a row's sources independent, and in one place.
GapFilling fillGaps(PosteriorView q, const Observations& table, int threads, const std::stop_token& stop);

} // namespace prunescope::nfa
