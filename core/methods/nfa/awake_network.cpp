#include "core/methods/nfa/awake_network.h"

namespace prunescope::nfa {
namespace {

Eigen::ArrayXXd withBias(const Eigen::ArrayXXd& weights, const Eigen::ArrayXd& bias) {
    Eigen::ArrayXXd joined(weights.cols() + 1, weights.rows());
    joined.topRows(weights.cols()) = weights.transpose();
    joined.bottomRows<1>() = bias.transpose();
    return joined;
}

} // namespace

AwakeNetwork awakeNetwork(PosteriorView q) {
    const std::span units = q.layout().units().awake;
    const std::span sources = q.layout().sources().awake;
    const Eigen::ArrayXXd inVariance = q.variance(Group::A);
    const Eigen::ArrayXXd outVariance = q.variance(Group::B);
    const Eigen::ArrayXd sourcePrecision = expectedPrecision(q, Group::v_s);

    Eigen::ArrayXd inNoise = q.variance(Group::a);
    for (const Index i : q.layout().sources().asleep) {
        inNoise += inVariance.col(i) / sourcePrecision(i);
    }
    Eigen::ArrayXd outNoise = q.variance(Group::b);
    for (const Index j : q.layout().units().asleep) {
        outNoise += sleepingMoment * outVariance.col(j);
    }
    return {withBias(q.mean(Group::A)(units, sources), q.mean(Group::a)(units, 0)),
            withBias(inVariance(units, sources), inNoise(units)),
            withBias(q.mean(Group::B)(Eigen::all, units), q.mean(Group::b)),
            withBias(outVariance(Eigen::all, units), outNoise)};
}

void addNetworkGradient(PosteriorView q, const AwakeNetwork& d, GradientView gradient) {
    const std::span units = q.layout().units().awake;
    const std::span sources = q.layout().sources().awake;
    gradient.mean(Group::A)(units, sources) += d.inMean.topRows(d.sources()).transpose();
    gradient.mean(Group::a)(units, 0) += d.inMean.bottomRows<1>().transpose();
    gradient.mean(Group::B)(Eigen::all, units) += d.outMean.topRows(d.units()).transpose();
    gradient.mean(Group::b) += d.outMean.bottomRows<1>().transpose();

    // By the variances first; a log-variance's derivative is that times the variance.
    Eigen::ArrayXd dInNoise = Eigen::ArrayXd::Zero(q.shape().units);
    dInNoise(units) = d.inVariance.bottomRows<1>().transpose();
    const Eigen::ArrayXd dOutNoise = d.outVariance.bottomRows<1>().transpose();
    Eigen::ArrayXXd dIn = Eigen::ArrayXXd::Zero(q.shape().units, q.shape().sources);
    dIn(units, sources) = d.inVariance.topRows(d.sources()).transpose();
    Eigen::ArrayXXd dOut = sleepingMoment * dOutNoise.replicate(1, q.shape().units);
    dOut(Eigen::all, units) = d.outVariance.topRows(d.units()).transpose();

    const Eigen::ArrayXXd inVariance = q.variance(Group::A);
    const Eigen::ArrayXd sourcePrecision = expectedPrecision(q, Group::v_s);
    for (const Index i : q.layout().sources().asleep) { // whose s̃ = exp(2v̄_s − 2ṽ_s)
        dIn.col(i) = dInNoise / sourcePrecision(i);
        const double dLogSourceVariance = (dIn.col(i) * inVariance.col(i)).sum();
        gradient.mean(Group::v_s)(i) += 2 * dLogSourceVariance;
        gradient.logVariance(Group::v_s)(i) -=
            2 * dLogSourceVariance * std::exp(q.logVariance(Group::v_s)(i));
    }
    gradient.logVariance(Group::A) += dIn * inVariance;
    gradient.logVariance(Group::a) += dInNoise * q.variance(Group::a);
    gradient.logVariance(Group::B) += dOut * q.variance(Group::B);
    gradient.logVariance(Group::b) += dOutNoise * q.variance(Group::b);
}

} // namespace prunescope::nfa
