#pragma once

#include "core/nfa/posterior.h"

namespace prunescope::nfa {

/// The cost of nodes θ ~ N(m, exp(2v)). Entry i of the group `logSd` is the v of counts(i) nodes, whose
/// E(θ − m)² add up to squares(i). Adds the derivatives by v to the gradient.
double gaussianNodes(PosteriorView q, Group logSd, const Eigen::ArrayXd& squares,
                     const Eigen::ArrayXd& counts, GradientView gradient);

/// −½ ln(2πe θ̃), summed over `count` unknowns.
double negativeEntropy(double sumOfLogVariances, Index count);

/// E[ln q − ln p] of every unknown but the sources that are awake. Adds its derivatives to the gradient.
double weightCost(PosteriorView q, GradientView gradient);

} // namespace prunescope::nfa
