#include "core/nfa/usage.h"

#include <algorithm>
#include <iterator>

namespace prunescope::nfa {

Eigen::ArrayXd unitSignal(PosteriorView q) {
    return (q.mean(Group::B).square() / q.variance(Group::B)).colwise().mean();
}

Eigen::ArrayXd sourceSignal(PosteriorView q) {
    const auto& awake = q.layout().sources().awake;
    Eigen::ArrayXd signal = Eigen::ArrayXd::Zero(q.shape().sources);
    Eigen::ArrayXf logVariance; // float's exp is several times quicker, and this runs every iteration
    for (Index i = 0; i < std::ssize(awake); ++i) {
        const auto mean = q.mean(Group::s).col(i);
        logVariance = q.logVariance(Group::s).col(i).cast<float>();
        signal(awake[i]) = (mean - mean.mean()).square().sum() / logVariance.exp().sum();
    }
    return signal;
}

void Usage::update(PosteriorView q, int needed) {
    const auto vote = [needed](std::vector<Switch>& switches, const Eigen::ArrayXd& signal,
                               double threshold) {
        for (Index i = 0; i < signal.size(); ++i) {
            auto& [on, dissent] = switches[i];
            dissent = (signal(i) > threshold) == on ? 0 : dissent + 1;
            if (dissent >= needed) {
                switches[i] = {!on, 0};
            }
        }
    };
    vote(units_, unitSignal(q), unitThreshold);
    vote(sources_, sourceSignal(q), sourceThreshold);
}

std::vector<bool> Usage::units() const {
    std::vector<bool> inUse;
    std::ranges::transform(units_, std::back_inserter(inUse), &Switch::on);
    return inUse;
}

std::vector<bool> Usage::sources() const {
    const bool anyUnit = std::ranges::any_of(units_, &Switch::on);
    std::vector<bool> inUse;
    std::ranges::transform(sources_, std::back_inserter(inUse),
                           [anyUnit](const Switch& source) { return anyUnit && source.on; });
    return inUse;
}

} // namespace prunescope::nfa
