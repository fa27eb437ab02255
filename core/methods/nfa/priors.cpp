#include "core/methods/nfa/priors.h"

#include <cmath>
#include <numbers>

namespace prunescope::nfa {
namespace {

double halfLog2Pi() {
    return std::log(2 * std::numbers::pi) / 2;
}

/// θ ~ N(0, sd²)
double fixedPrior(PosteriorView q, Group group, double sd, GradientView gradient) {
    const auto mean = q.mean(group);
    const Eigen::ArrayXXd variance = q.variance(group);
    const double precision = 1 / (sd * sd);
    gradient.mean(group) += precision * mean;
    gradient.logVariance(group) += precision / 2 * variance;
    return precision / 2 * (mean.square() + variance).sum() +
           static_cast<double>(mean.size()) * (std::log(sd) + halfLog2Pi());
}

/// θ ~ N(m, exp(2v)), with one learnt m and v for the group
double learntPrior(PosteriorView q, const Hierarchy& level, GradientView gradient) {
    const Eigen::ArrayXXd offset = q.mean(level.group) - q.mean(level.centre).value();
    const Eigen::ArrayXXd variance = q.variance(level.group);
    const double centreVariance = q.variance(level.centre).value();
    const double precision = expectedPrecision(q, level.spread).value();
    const auto count = static_cast<double>(offset.size());

    gradient.mean(level.group) += precision * offset;
    gradient.logVariance(level.group) += precision / 2 * variance;
    gradient.mean(level.centre) -= precision * offset.sum();
    gradient.logVariance(level.centre) += precision / 2 * count * centreVariance;
    // E(θ − m)² = (θ̄ − m̄)² + θ̃ + m̃
    const double squares = (offset.square() + variance + centreVariance).sum();
    return gaussianNodes(q, level.spread, Eigen::ArrayXd::Constant(1, squares),
                         Eigen::ArrayXd::Constant(1, count), gradient);
}

/// B_kj ~ N(0, exp(2 v_Bj)): the prior that switches unit j off
double outputWeightPrior(PosteriorView q, GradientView gradient) {
    const auto mean = q.mean(Group::B);
    const Eigen::ArrayXXd variance = q.variance(Group::B);
    const Eigen::RowVectorXd precision = expectedPrecision(q, Group::v_B);
    gradient.mean(Group::B) += mean.rowwise() * precision.array();
    gradient.logVariance(Group::B) += (variance / 2).rowwise() * precision.array();
    return gaussianNodes(q, Group::v_B, (mean.square() + variance).colwise().sum(),
                         Eigen::ArrayXd::Constant(mean.cols(), static_cast<double>(mean.rows())), gradient);
}

} // namespace

// Each node adds ½ E(θ − m)² exp(2ṽ − 2v̄) + v̄ + ½ ln 2π.
double gaussianNodes(PosteriorView q, Group logSd, const Eigen::ArrayXd& squares,
                     const Eigen::ArrayXd& counts, GradientView gradient) {
    const Eigen::ArrayXd scaled = squares * expectedPrecision(q, logSd);
    gradient.mean(logSd) += counts - scaled;
    gradient.logVariance(logSd) += scaled * q.logVariance(logSd).exp();
    return (scaled / 2 + counts * (q.mean(logSd) + halfLog2Pi())).sum();
}

double negativeEntropy(double sumOfLogVariances, Index count) {
    return -sumOfLogVariances / 2 - static_cast<double>(count) * (halfLog2Pi() + 0.5);
}

CostParts priorCosts(PosteriorView q, GradientView gradient) {
    constexpr double vagueSd = 100;
    CostParts parts;
    const auto partOf = [&](Group group) -> double& {
        return isWeight(group) ? parts.weights : parts.hyperparameters;
    };
    parts.weights = fixedPrior(q, Group::A, 1, gradient) + outputWeightPrior(q, gradient);
    for (const Hierarchy& level : hierarchies) {
        partOf(level.group) += learntPrior(q, level, gradient);
        parts.hyperparameters +=
            fixedPrior(q, level.centre, vagueSd, gradient) + fixedPrior(q, level.spread, vagueSd, gradient);
    }
    for (const Group group : weightGroups) {
        partOf(group) += negativeEntropy(q.logVariance(group).sum(), q.logVariance(group).size());
        gradient.logVariance(group) -= 0.5;
    }
    // A sleeping source's own best posterior is N(0, 1 / E exp(−2 v_s)), which leaves a cost of ṽ_s a row.
    for (const Index source : q.layout().sources().asleep) {
        const double price =
            static_cast<double>(q.shape().rows) * std::exp(q.logVariance(Group::v_s)(source));
        parts.sources += price;
        gradient.logVariance(Group::v_s)(source) += price;
    }
    return parts;
}

Eigen::ArrayXd unitPrices(PosteriorView q) {
    // A weight's node and its entropy add up to ½ E(θ − m)² exp(2ṽ − 2v̄) + v̄ − ½ ln θ̃ − ½.
    const auto price = [q](Group group, Index unit, double centre, double centreVariance, double precision,
                           double logSd) {
        const auto ofUnit = [&](const auto& all) -> Eigen::ArrayXd {
            return group == Group::B ? Eigen::ArrayXd(all.col(unit)) : Eigen::ArrayXd(all.row(unit));
        };
        const Eigen::ArrayXd logVariance = ofUnit(q.logVariance(group));
        const Eigen::ArrayXd squares =
            (ofUnit(q.mean(group)) - centre).square() + logVariance.exp() + centreVariance;
        return (squares * precision / 2 + logSd - logVariance / 2 - 0.5).sum();
    };
    const Eigen::ArrayXd outputPrecision = expectedPrecision(q, Group::v_B);
    Eigen::ArrayXd prices(q.shape().units);
    for (Index j = 0; j < prices.size(); ++j) {
        prices(j) = price(Group::A, j, 0, 0, 1, 0) +
                    price(Group::a, j, q.mean(Group::m_a).value(), q.variance(Group::m_a).value(),
                          expectedPrecision(q, Group::v_a).value(), q.mean(Group::v_a).value()) +
                    price(Group::B, j, 0, 0, outputPrecision(j), q.mean(Group::v_B)(j));
    }
    return prices;
}

} // namespace prunescope::nfa
