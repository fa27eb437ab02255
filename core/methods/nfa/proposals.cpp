#include "core/methods/nfa/proposals.h"

#include "core/methods/nfa/curl.h"
#include "core/methods/nfa/missed_sources.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/start.h"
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
    if (mayWake && options_.startsLinear) {
        proposals.push_back({Kind::StartLinear});
    }
    if (mayWake && options_.addsSources) {
        proposals.push_back({Kind::AddSource});
    }
    return proposals;
}

std::optional<Trial> Proposer::trialOf(Proposal proposal, PosteriorView q, const Course& course,
                                       const Random& random, const std::stop_token& stop) const {
    const auto warmingUp = [&](std::optional<Posterior> start, Course own) {
        return start ? std::optional(Trial{descender_.begin(std::move(*start), stop), own}) : std::nullopt;
    };
    const Course widely{.phase = Phase::LearnSources, .holdsPriorsWide = true};
    // Faded parts stay awake if retiring them would raise the cost a little. One trial does for them all.
    const auto [units, sources] = fadedParts(q);
    if (options_.dropsFadedTogether && proposal.kind <= Kind::DropSource &&
        std::ranges::count(proposal.kind == Kind::DropUnit ? units : sources, proposal.index) > 0) {
        return Trial{descender_.begin(withoutFaded(q), stop), course};
    }
    switch (proposal.kind) {
    case Kind::DropUnit:
        return Trial{withoutUnit(q, proposal.index, stop), course};
    case Kind::DropSource:
        return Trial{withoutSource(q, proposal.index, stop), course};
    case Kind::Uncurl:
        return warmingUp(uncurledStart(q, data_, random, stop), {});
    case Kind::StartLinear:
        return warmingUp(withMore(emptied(q, data_), q.shape().sources, sourcesInUse(q), stop), widely);
    default:
        return warmingUp(withMore(withoutFaded(q), 1, 0, stop), widely);
    }
}

std::optional<Posterior> Proposer::withMore(Posterior q, Index most, Index fewest,
                                            const std::stop_token& stop) const {
    const std::vector<MissedSource> missed = missedSources(q.view(), data_, most, judge_.tieMargin(), stop);
    if (std::ssize(missed) <= fewest) {
        return std::nullopt;
    }
    if (q.layout.units()
            .awake.empty()) { // with no unit in use, the biases' prior may have grown without bound
        q.edit().mean(Group::a) = q.edit().logVariance(Group::a) = 0;
        q.edit().mean(Group::v_a) = 0;
    }
    q = withSources(std::move(q), missed);
    const Grouped<double> next = q.edit();
    constexpr double leastNoiseLeft = 0.1;
    Eigen::ArrayXd left = Eigen::ArrayXd::Ones(q.layout.shape().columns);
    for (const MissedSource& source : missed) {
        left -= (source.variance - 1) * source.direction.square();
    }
    next.mean(Group::v_x) += left.max(leastNoiseLeft).log() / 2;
    // A prior that has closed in on the settled model would hold the new one back.
    for (const Hierarchy& level : hierarchies) {
        next.mean(level.centre) = next.mean(level.group).mean();
        next.mean(level.spread) = next.mean(level.spread).max(0);
        next.logVariance(level.centre) = startingLogVariance(level.centre);
    }
    next.mean(Group::m_vB) = next.mean(Group::m_vs) = options_.heldCentre;
    next.mean(Group::v_vB) = next.mean(Group::v_vs) = std::log(options_.heldSpread);
    return q;
}

Descent Proposer::withoutSource(PosteriorView q, Index source, const std::stop_token& stop) const {
    return descender_.begin(removeSource(q, source, data_, descender_.cost(), stop), stop);
}

Descent Proposer::withoutUnit(PosteriorView q, Index unit, const std::stop_token& stop) const {
    return descender_.begin(removeUnit(q, unit, outputMoments(q, threads_, stop)), stop);
}

} // namespace prunescope::nfa
