#pragma once

#include "core/base/index.h"
#include "core/base/random.h"
#include "core/methods/nfa/observations.h"

#include <stop_token>

namespace prunescope::nfa {

/// Isomap coordinates: the rows laid out so that straight lines match their distances along a graph of
/// nearest neighbours, which unrolls curled data. Scaled as principalScores are. The time is linear in the
/// rows.
Eigen::MatrixXd neighbourScores(const Observations& data, Index count, Random& random,
                                const std::stop_token& stop);

} // namespace prunescope::nfa
