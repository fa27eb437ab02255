#include "core/methods/nfa/missed_sources.h"

#include "core/methods/nfa/linear_models.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/start.h"

#include <cmath>

namespace prunescope::nfa {
namespace {

/// Wakes a source whose posterior is N(means, variance), and a unit that passes it on as `loadings`.
Posterior withSource(PosteriorView q, const Eigen::ArrayXd& loadings, const Eigen::ArrayXd& means,
                     double variance) {
    constexpr double slope = 0.3; // where tanh is nearly straight
    const Index source = q.layout().sources().asleep.front();
    const Index unit = q.layout().units().asleep.front();
    Posterior result = withWeightsOf(
        q, Layout(q.shape(), q.layout().units().with(unit), q.layout().sources().with(source), 0));
    const Grouped<double> next = result.edit();
    const Index others = q.mean(Group::s).cols();
    next.mean(Group::s).leftCols(others) = q.mean(Group::s);
    next.logVariance(Group::s).leftCols(others) = q.logVariance(Group::s);
    next.mean(Group::s).col(others) = means;
    next.logVariance(Group::s).col(others) = std::log(variance);

    next.mean(Group::v_s)(source) = 0;
    next.mean(Group::A)(unit, source) = slope;
    next.mean(Group::a)(unit) = 0;
    next.mean(Group::B).col(unit) = loadings / slope;
    next.mean(Group::v_B)(unit) = std::log((loadings / slope).square().mean()) / 2;
    next.logVariance(Group::A)(result.layout.units().awake, source) = startingLogVariance(Group::A);
    giveStartingVariances(next, unit);
    return result;
}

} // namespace

std::vector<MissedSource> missedSources(PosteriorView q, const Observations& data, Index most,
                                        double leastGain, const std::stop_token& stop) {
    const Index room =
        std::min({most, std::ssize(q.layout().units().asleep), std::ssize(q.layout().sources().asleep)});
    if (room == 0) {
        return {};
    }
    constexpr double clip = 4; // so that a few wild rows make no component
    const Eigen::ArrayXd noise = q.mean(Group::v_x).exp();
    Observations residuals(data.values - predictedMeans(q), Eigen::ArrayXd());
    residuals.values = (residuals.withGapsAsZero().rowwise() / noise.transpose()).max(-clip).min(clip);
    Random random(0, Random::Stream::Sampling);
    const auto [sums, components] = principalComponents(residuals, room, random, stop);

    // Each is over the rows that have it.
    const Index found = std::min(room, sums.size());
    const Eigen::ArrayXd variances =
        sums.head(found).array() /
        (components.leftCols(found).cwiseAbs2().transpose() * data.counts.matrix()).array();
    const Index count = countAboveChance(variances, static_cast<double>(q.shape().columns), data);
    std::vector<MissedSource> missed;
    for (Index i = 0; i < count; ++i) {
        // A component of variance λ gains ½ (λ − 1 − ln λ) a row.
        const double lambda = variances(i);
        if (lambda < 1 ||
            static_cast<double>(q.shape().rows) * (lambda - 1 - std::log(lambda)) / 2 < leastGain) {
            break;
        }
        missed.push_back({lambda, components.col(i), residuals.values.matrix() * components.col(i)});
    }
    return missed;
}

Posterior withSources(Posterior q, std::span<const MissedSource> missed) {
    const Eigen::ArrayXd noise = q.view().mean(Group::v_x).exp();
    for (const auto& [lambda, direction, scores] : missed) {
        q = withSource(q.view(), std::sqrt(lambda - 1) * noise * direction,
                       std::sqrt(lambda - 1) / lambda * scores, 1 / lambda);
    }
    return q;
}

} // namespace prunescope::nfa
