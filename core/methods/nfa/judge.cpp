#include "core/methods/nfa/judge.h"

#include "core/methods/nfa/correlation_gain.h"
#include "core/methods/nfa/sampled_cost.h"

namespace prunescope::nfa {

double Judge::discount(PosteriorView q, const std::stop_token& stop) const {
    return options_.countsCorrelations ? correlationGain(q, data_, threads_, stop) : 0;
}

double Judge::fairCost(const Descent& fit, bool samples, const std::stop_token& stop) const {
    const double cost =
        samples ? sampleCost(fit.posterior(), data_, 0, threads_, stop).value : fit.point.cost;
    return cost - discount(fit.posterior(), stop);
}

bool Judge::needsSampling(const Descent& fit, const std::stop_token& stop) const {
    const Estimate sampled = sampleCost(fit.posterior(), data_, 0, threads_, stop, options_.probePairs);
    return sampled.value > fit.point.cost + options_.probeErrors * sampled.error;
}

} // namespace prunescope::nfa
