#pragma once

#include "core/base/random.h"
#include "core/methods/nfa/posterior.h"

#include <stop_token>

namespace prunescope::nfa {

/// Symmetric FastICA with the tanh contrast: the matrix R that makes the rows of R sᵀ as independent as it
/// can, each with variance 1.
Eigen::MatrixXd fastIca(const Eigen::MatrixXd& sources, Random& random, const std::stop_token& stop);

/// The same posterior under the mixture prior, with R started by FastICA. Every source that is awake must be
/// alive.
Posterior withMixturePrior(PosteriorView q, Random& random, const std::stop_token& stop);

} // namespace prunescope::nfa
