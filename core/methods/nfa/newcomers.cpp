#include "core/methods/nfa/newcomers.h"

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/start.h"
#include "core/methods/nfa/usage.h"

#include <cmath>

namespace prunescope::nfa {
namespace {

/// The mean v_B of the units in use or, with none, the one that training starts from.
double liveLogSd(PosteriorView q) {
    const Eigen::ArrayXd live = (unitSignal(q) > unitThreshold).cast<double>();
    return (live * q.mean(Group::v_B)).sum() / std::max(1.0, live.sum());
}

/// The same posterior, in which the newcomers are awake and come last, but have no weights yet.
Posterior withRoomFor(PosteriorView q, std::span<const Newcomer> newcomers) {
    Shape shape = q.shape();
    Roster units = q.layout().units();
    for (const Newcomer& newcomer : newcomers) {
        shape.units = std::max(shape.units, newcomer.unit + 1);
        units = units.without({&newcomer.unit, 1}).with(newcomer.unit);
    }
    Posterior result(Layout(shape, units, q.layout().sources(), 0));
    for (const Group group : gaussianGroups) {
        const Layout::Place& old = q.layout().place(group);
        result.edit().mean(group).topLeftCorner(old.rows, old.columns) = q.mean(group);
        result.edit().logVariance(group).topLeftCorner(old.rows, old.columns) = q.logVariance(group);
    }
    return result;
}

} // namespace

Newcomer idleUnit(PosteriorView q, Index unit) {
    return {unit, Eigen::ArrayXd::Zero(q.shape().sources), 0, Eigen::ArrayXd::Zero(q.shape().columns)};
}

Newcomer freshUnit(PosteriorView q, Index unit, Random& random) {
    const std::vector<Index>& sources = q.layout().sources().awake;
    Newcomer fresh = idleUnit(q, unit);
    const auto weights = random.gaussians<Eigen::ArrayXd>(std::ssize(sources), 1);
    const Eigen::ArrayXd variances = (2 * q.mean(Group::v_s)(sources, 0)).exp();
    fresh.incoming(sources) =
        InputSpread().fromSources * weights / std::sqrt((weights.square() * variances).sum());
    fresh.bias = InputSpread().fromBias * random.gaussian();
    return fresh;
}

Newcomer copiedUnit(PosteriorView q, Index unit, Index original) {
    return {unit, q.mean(Group::A).row(original), q.mean(Group::a)(original),
            q.mean(Group::B).col(original) / 3};
}

Newcomer saturatedUnit(PosteriorView q, Index unit, Random& random) {
    Newcomer saturated = freshUnit(q, unit, random);
    saturated.bias = 8;
    saturated.outgoing = std::exp(liveLogSd(q)) * random.gaussians<Eigen::ArrayXd>(q.shape().columns, 1);
    return saturated;
}

Posterior withNewcomers(PosteriorView q, std::span<const Newcomer> newcomers, int threads) {
    Posterior result = withRoomFor(q, newcomers);
    const Grouped<double> next = result.edit();
    for (const auto& [unit, incoming, bias, outgoing] : newcomers) {
        next.mean(Group::A).row(unit) = incoming;
        next.mean(Group::A)(unit, q.layout().sources().asleep) = 0;
        next.mean(Group::a)(unit) = bias;
        next.mean(Group::B).col(unit) = outgoing;
        next.mean(Group::v_B)(unit) = liveLogSd(q);
        giveStartingVariances(next, unit);
    }

    // With h_new ≈ h_old W, the output is as it was if [B b]_old gives up B_new Wᵀ. G counts each output's
    // uncertainty as error, so a dead unit is given nothing.
    const std::span awake = result.layout.units().awake;
    const Index count = std::ssize(newcomers);
    const Index olds = std::ssize(awake) - count;
    std::vector<Index> old = Roster(olds).awake;
    old.push_back(olds + count); // the constant
    const Eigen::MatrixXd gram = outputMoments(result.view(), threads, {}).gram();
    const Eigen::MatrixXd newWeights = next.mean(Group::B)(Eigen::all, awake.last(count));
    const Eigen::ArrayXXd givenUp =
        newWeights * solveSymmetric(gram(old, old), gram(old, Eigen::seqN(olds, count))).transpose();
    next.mean(Group::B)(Eigen::all, awake.first(olds)) -= givenUp.leftCols(olds);
    next.mean(Group::b) -= givenUp.rightCols<1>();
    return result;
}

} // namespace prunescope::nfa
