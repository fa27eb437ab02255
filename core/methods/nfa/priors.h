#pragma once

#include "core/methods/nfa/posterior.h"

namespace prunescope::nfa {

/// The misfit is −E ln p(x). Each of the others is E[ln q − ln p] of some unknowns: the price of describing
/// them.
struct CostParts {
    double misfit = 0;
    double sources = 0;
    double weights = 0;         ///< A, a, B and b
    double hyperparameters = 0; ///< every m and v
};

/// The cost of nodes θ ~ N(m, exp(2v)). Entry i of the group `logSd` is the v of counts(i) nodes, whose
/// E(θ − m)² add up to squares(i). Adds the derivatives by v to the gradient.
double gaussianNodes(PosteriorView q, Group logSd, const Eigen::ArrayXd& squares,
                     const Eigen::ArrayXd& counts, GradientView gradient);

/// −½ ln(2πe θ̃), summed over `count` unknowns.
double negativeEntropy(double sumOfLogVariances, Index count);

/// The price of every unknown but the sources that are awake. Adds its derivatives to the gradient.
CostParts priorCosts(PosteriorView q, GradientView gradient);

/// Each unit's share of CostParts::weights: the price of its row of A, its bias and its column of B.
Eigen::ArrayXd unitPrices(PosteriorView q);

} // namespace prunescope::nfa
