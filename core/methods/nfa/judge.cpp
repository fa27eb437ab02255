#include "core/methods/nfa/judge.h"

#include "core/methods/nfa/correlation_gain.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/sampled_cost.h"
#include "core/methods/nfa/usage.h"

namespace prunescope::nfa {
namespace {

/// The same model, in which the parts that are off cost nothing and blur nothing.
Posterior withOffPartsFree(PosteriorView q) {
    constexpr double vanishing = -15; // as a log standard deviation
    Posterior result = withoutFaded(q);
    const Grouped<double> next = result.edit();
    for (const Index unit : result.layout.units().asleep) {
        next.mean(Group::v_B)(unit) = vanishing;
        next.logVariance(Group::v_B)(unit) = 2 * vanishing;
        next.mean(Group::B).col(unit) = 0;
        next.logVariance(Group::B).col(unit) = 2 * vanishing;
    }
    for (const Index source : result.layout.sources().asleep) {
        next.mean(Group::v_s)(source) = vanishing;
        next.logVariance(Group::v_s)(source) = 2 * vanishing;
        next.mean(Group::A).col(source) = 0;
        next.logVariance(Group::A).col(source) = 0;
    }
    return result;
}

/// The posterior covers one of many models that are the same. The units, and the sources, can be reordered
/// and flipped: ln H! + ln S! + (H + S) ln 2. The sources can also be rotated and scaled, and the posterior
/// has paid about ½ ln T to pin down each of those S (S + 1) / 2 freedoms.
double symmetryGain(PosteriorView q) {
    const auto logOrdersAndFlips = [](Index count) {
        return (2 * Eigen::ArrayXd::LinSpaced(count, 1, static_cast<double>(count))).log().sum();
    };
    const Index sources = sourcesInUse(q);
    const auto freedoms = static_cast<double>(sources * (sources + 1)) / 2;
    return logOrdersAndFlips(unitsInUse(q)) + logOrdersAndFlips(sources) +
           freedoms * std::log(static_cast<double>(q.shape().rows)) / 2;
}

} // namespace

double Judge::discount(PosteriorView q, const std::stop_token& stop) const {
    CostFunction<float> function(data_, threads_);
    const auto evaluate = [&](PosteriorView each) {
        Posterior gradient(each.layout());
        return function.evaluate(each, gradient.edit(), stop);
    };
    // The hyperparameters are left out. Their cost depends on how many parts are off, and collapses when all
    // are.
    const Posterior inUse = withOffPartsFree(q);
    const CostParts parts = evaluate(inUse.view()).parts;
    const double ofPartsInUse = parts.misfit + parts.sources + parts.weights -
                                unitPrices(inUse.view())(inUse.layout.units().asleep).sum();
    return evaluate(q).cost - ofPartsInUse +
           (options_.countsCorrelations ? correlationGain(inUse.view(), data_, threads_, stop) : 0) +
           (options_.countsSymmetries ? symmetryGain(q) : 0);
}

double Judge::fairCost(const Descent& fit, bool samples, const std::stop_token& stop) const {
    const double cost =
        samples ? sampleCost(fit.posterior(), data_, 0, threads_, stop).value : fit.point.cost;
    return cost - discount(fit.posterior(), stop);
}

bool Judge::losesOnlyOneColumn(PosteriorView smaller, PosteriorView larger) const {
    // A column's misfit is n (v_x + constant). By chance, a regression on one more input gains ½ χ² of the
    // others.
    const Eigen::ArrayXd losses =
        (data_.counts * (smaller.mean(Group::v_x) - larger.mean(Group::v_x))).max(0);
    const double chance = static_cast<double>(losses.size() - 1) / 2;
    return options_.needsSharedSources &&
           losses.sum() - losses.maxCoeff() < chance + options_.chanceErrors * std::sqrt(chance);
}

bool Judge::needsSampling(const Descent& fit, const std::stop_token& stop) const {
    const Estimate sampled = sampleCost(fit.posterior(), data_, 0, threads_, stop, options_.probePairs);
    return sampled.value > fit.point.cost + options_.probeErrors * sampled.error;
}

} // namespace prunescope::nfa
