#include "core/methods/nfa/proposals.h"

#include "core/methods/nfa/curl.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/usage.h"

#include <algorithm>
#include <cmath>

namespace prunescope::nfa {

using Kind = Proposal::Kind;

std::vector<Proposal> Proposer::proposalsFor(PosteriorView q, bool mayWake,
                                             const std::stop_token& stop) const {
    std::vector<Proposal> proposals;
    // The source that is missed least may be one column's noise in disguise.
    const std::vector<Index>& sources = q.layout().sources().awake;
    double lowest = HUGE_VAL;
    for (const Index source : sources) {
        if (const double cost = withoutSource(q, source, stop).point.cost; cost < lowest) {
            lowest = cost;
            proposals = {{Kind::DropSource, source}};
        }
    }
    const std::vector<Index> units = unitsByExpendability(q, data_, outputMoments(q, threads_, stop));
    for (const Index unit : std::span(units).first(std::min(options_.unitsToTry, std::ssize(units)))) {
        proposals.push_back({Kind::DropUnit, unit});
    }
    if (Proposal runaway; q.mean(Group::v_B).col(0).maxCoeff(&runaway.index) > std::log(options_.runawaySd) &&
                          q.layout().units().isAwake(runaway.index)) {
        std::erase(proposals, runaway);
        proposals.insert(proposals.begin(), runaway);
    }
    if (mayWake && options_.uncurls && mayBeCurled(q)) { // late, since it takes long
        const Eigen::ArrayXd signal = sourceSignal(q);
        proposals.push_back(
            {Kind::Uncurl, std::ranges::min(sources, {}, [&](Index i) { return signal(i); })});
    }
    return proposals;
}

std::optional<Trial> Proposer::trialOf(Proposal proposal, PosteriorView q, const Random& random,
                                       const std::stop_token& stop) const {
    const auto warmingUp = [&](std::optional<Posterior> start, Course course) {
        return start ? std::optional(Trial{descender_.begin(std::move(*start), stop), course}) : std::nullopt;
    };
    switch (proposal.kind) {
    case Kind::DropUnit:
        return Trial{withoutUnit(q, proposal.index, stop)};
    case Kind::DropSource:
        return Trial{withoutSource(q, proposal.index, stop)};
    default:
        return warmingUp(uncurledStart(q, data_, random, stop), {});
    }
}

Descent Proposer::withoutSource(PosteriorView q, Index source, const std::stop_token& stop) const {
    return descender_.begin(removeSource(q, source, data_, descender_.cost(), stop), stop);
}

Descent Proposer::withoutUnit(PosteriorView q, Index unit, const std::stop_token& stop) const {
    // Faded units stay awake if retiring them would raise the cost a little. One trial does for them all.
    const Parts faded{.units = fadedParts(q).units};
    const bool isFaded = options_.dropsFadedUnitsTogether && std::ranges::count(faded.units, unit) > 0;
    return descender_.begin(
        isFaded ? putToSleep(q, faded) : removeUnit(q, unit, outputMoments(q, threads_, stop)), stop);
}

} // namespace prunescope::nfa
