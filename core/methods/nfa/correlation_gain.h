#pragma once

#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <stop_token>

namespace prunescope::nfa {

/// How many nats lower the cost would be if q could correlate each row's sources, and each column's weights.
///
/// An independent q pays for every correlation that it cannot show, and that biases the count of units both
/// ways. On a long table, spare units pay their way by bending the space of sources until the correlations
/// line up with its axes. And a real unit that resembles another is overcharged. The cost less this gain has
/// neither bias.
double correlationGain(PosteriorView q, const Observations& data, int threads, const std::stop_token& stop);

} // namespace prunescope::nfa
