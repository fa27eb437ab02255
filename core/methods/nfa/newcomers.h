#pragma once

#include "core/base/random.h"
#include "core/methods/nfa/posterior.h"

namespace prunescope::nfa {

/// The mean weights of a unit that joins a network in training. It may be a dead one, or the next after the
/// last.
struct Newcomer {
    Index unit = 0;
    Eigen::ArrayXd incoming; ///< its row of Ā
    double bias = 0;
    Eigen::ArrayXd outgoing; ///< its column of B̄
};

/// Wired to nothing.
Newcomer idleUnit(PosteriorView q, Index unit);

/// With random incoming weights, as at the start, and outgoing ones that are yet to be learnt.
Newcomer freshUnit(PosteriorView q, Index unit, Random& random);

/// A twin of `original` that takes a third of its work. An even split would be a saddle that neither leaves.
Newcomer copiedUnit(PosteriorView q, Index unit, Index original);

/// A fresh unit whose bias holds it in the flat end of tanh.
Newcomer saturatedUnit(PosteriorView q, Index unit, Random& random);

/// The newcomers get the B variance of the units in use, and those make room for their output by least
/// squares.
Posterior withNewcomers(PosteriorView q, std::span<const Newcomer> newcomers, int threads);

} // namespace prunescope::nfa
