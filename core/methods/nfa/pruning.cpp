#include "core/methods/nfa/pruning.h"

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/usage.h"

#include <algorithm>
#include <cmath>

namespace prunescope::nfa {
namespace {

/// The v_B or v_s of a part that is taken out: that of the dead ones or, if it is the first, one too low to
/// matter.
double deadLogSd(PosteriorView q, Group logSd, const Roster& roster) {
    if (!roster.asleep.empty()) {
        return q.mean(logSd).col(0)(roster.asleep).mean();
    }
    return -std::log(static_cast<double>(q.shape().rows) * expectedPrecision(q, Group::v_x).sum()) / 2;
}

} // namespace

Parts fadedParts(PosteriorView q) {
    const auto faded = [](const Roster& roster, const Eigen::ArrayXd& signal, double threshold) {
        std::vector<Index> found;
        std::ranges::copy_if(roster.awake, std::back_inserter(found),
                             [&](Index i) { return signal(i) < threshold / 10; });
        return found;
    };
    return {faded(q.layout().units(), unitSignal(q), unitThreshold),
            faded(q.layout().sources(), sourceSignal(q), sourceThreshold)};
}

Posterior putToSleep(PosteriorView q, const Parts& parts) {
    Posterior result = withWeightsOf(q, Layout(q.shape(), q.layout().units().without(parts.units),
                                               q.layout().sources().without(parts.sources), 0));
    const Grouped<double> next = result.edit();
    for (Index i = 0; i < next.mean(Group::s).cols(); ++i) {
        const Index before = q.layout().sources().placeOf(result.layout.sources().awake[i]);
        next.mean(Group::s).col(i) = q.mean(Group::s).col(before);
        next.logVariance(Group::s).col(i) = q.logVariance(Group::s).col(before);
    }
    for (const Index source : parts.sources) {
        next.mean(Group::A).col(source) = 0;
    }
    for (const Index unit : parts.units) {
        next.mean(Group::B).col(unit) = 0;
        next.mean(Group::A).row(unit) = 0;
        next.logVariance(Group::A).row(unit) = 0;
        next.mean(Group::a)(unit) = q.mean(Group::m_a).value();
        next.logVariance(Group::a)(unit) = -std::log(expectedPrecision(q, Group::v_a).value());
    }
    return result;
}

Posterior withoutFaded(PosteriorView q) {
    Parts faded = fadedParts(q);
    if (faded.units.size() == q.layout().units().awake.size()) {
        faded.sources = q.layout().sources().awake;
    }
    return putToSleep(q, faded);
}

Posterior emptied(PosteriorView q, const Observations& data) {
    Posterior result = putToSleep(q, {q.layout().units().awake, q.layout().sources().awake});
    const Grouped<double> next = result.edit();
    next.mean(Group::b) = 0;
    next.mean(Group::v_x) =
        (data.withGapsAsZero().square().colwise().sum().transpose() / data.counts + data.rounding).log() / 2;
    const double dead = deadLogSd(result.view(), Group::v_B, Roster());
    next.mean(Group::v_B) = dead;
    next.logVariance(Group::B) = 2 * dead;
    next.mean(Group::v_s) = dead;
    next.logVariance(Group::A) = 0;
    return result;
}

// With P = (hᵀh)⁻¹, the best stand-in for output j is −Σ_l h_l P_jl / P_jj over the others, and its squared
// error is 1 / P_jj.
Posterior removeUnit(PosteriorView q, Index unit, const OutputMoments& outputs) {
    const std::vector<Index>& awake = q.layout().units().awake;
    const Index j = q.layout().units().placeOf(unit);
    const Eigen::MatrixXd inverse = ridgedInverse(outputs.products);
    const Eigen::ArrayXXd handed = q.mean(Group::B).col(unit).matrix() * -inverse.row(j) / inverse(j, j);

    Posterior result = putToSleep(q, {.units = {unit}});
    const Grouped<double> next = result.edit();
    next.mean(Group::B)(Eigen::all, awake) += handed.leftCols(std::ssize(awake));
    next.mean(Group::b) += handed.rightCols<1>();
    next.mean(Group::B).col(unit) = 0;
    next.mean(Group::v_B)(unit) = deadLogSd(q, Group::v_B, q.layout().units());
    next.logVariance(Group::B).col(unit) = 2 * next.mean(Group::v_B)(unit);
    return result;
}

// ½ Σ_k τ_k B̄_kj² × the stand-in's mean squared error, for each cell that column k has
Eigen::ArrayXd fitLostWithout(PosteriorView q, const Eigen::ArrayXd& counts, const OutputMoments& outputs) {
    const std::vector<Index>& awake = q.layout().units().awake;
    const Eigen::MatrixXd inverse = ridgedInverse(outputs.products);
    const Eigen::ArrayXd weight =
        expectedPrecision(q, Group::v_x) * counts / static_cast<double>(2 * q.shape().rows);
    Eigen::ArrayXd lost = Eigen::ArrayXd::Zero(q.shape().units);
    for (Index j = 0; j < std::ssize(awake); ++j) {
        lost(awake[j]) = (weight * q.mean(Group::B).col(awake[j]).square()).sum() / inverse(j, j);
    }
    return lost;
}

std::vector<Index> unitsByExpendability(PosteriorView q, const Observations& data,
                                        const OutputMoments& outputs) {
    const Eigen::ArrayXd lost = fitLostWithout(q, data.counts, outputs);
    std::vector<Index> units = q.layout().units().awake;
    std::ranges::stable_sort(units, {}, [&](Index unit) { return lost(unit); });
    return units;
}

Posterior removeSource(PosteriorView q, Index source, const Observations& data, CostFunction<float>& cost,
                       const std::stop_token& stop) {
    Posterior result = putToSleep(q, {.sources = {source}});
    const Grouped<double> next = result.edit();
    next.mean(Group::v_s)(source) = deadLogSd(q, Group::v_s, q.layout().sources());
    next.logVariance(Group::A).col(source) = 0;

    Posterior gradient(result.layout);
    next.mean(Group::v_x) = cost.evaluate(result.view(), gradient.edit(), stop).bestNoise(data);
    return result;
}

} // namespace prunescope::nfa
