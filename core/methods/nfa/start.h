#pragma once

#include "core/base/random.h"
#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <stop_token>

namespace prunescope::nfa {

/// The rows' scores on the leading principal components, with gaps as 0, scaled so that the first has
/// variance 1. There are fewer than `count` columns when the rank is lower.
Eigen::MatrixXd principalScores(const Observations& data, Index count, Random& random,
                                const std::stop_token& stop);

/// The standard deviations of the units' inputs at the start.
struct InputSpread {
    double fromSources = 1;
    double fromBias = 0.5;
};

double startingLogVariance(Group group);
/// To all that belongs to one unit.
void giveStartingVariances(Grouped<double> q, Index unit);

/// A posterior whose first sources are `scores`, with a random first layer and a second fitted to it.
Posterior startFrom(const Eigen::MatrixXd& scores, InputSpread spread, const Observations& data,
                    const Shape& shape, Random& random, const std::stop_token& stop);

} // namespace prunescope::nfa
