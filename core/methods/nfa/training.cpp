#include "core/methods/nfa/training.h"

#include "core/methods/nfa/curl.h"
#include "core/methods/nfa/neighbour_start.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/separation.h"
#include "core/methods/nfa/start.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace prunescope::nfa {
namespace {

void enter(State& state, Phase phase) {
    state.phase = phase == Phase::Search && !state.prunes ? Phase::Converged : phase;
    state.fit.startAfresh();
    if (phase == Phase::Search || phase == Phase::Converged) {
        state.usage.settle(state.posterior());
    }
}

/// Notes by how many nats the trial lost, and goes on to the next proposal if there is one.
void refuse(State& state, const Trial& trial, double behind) {
    const Index gained = sourcesInUse(trial.fit.posterior()) - sourcesInUse(state.posterior());
    Margins& margins = state.margins;
    if (std::optional<double>& margin = gained < 0 ? margins.kept : margins.refused;
        gained != 0 && std::isfinite(behind)) {
        margin = std::min(behind, margin.value_or(behind));
    }
    margins.leavesCorrelation = margins.leavesCorrelation || state.proposals.front().adds();
    state.trial.reset();
    state.proposals.erase(state.proposals.begin());
    if (state.proposals.empty()) {
        enter(state, Phase::Converged);
    }
}

} // namespace

State Training::start(Index sources, Index units, Random random, Start kind, const std::stop_token& stop) {
    const Shape shape{data_.values.rows(), data_.values.cols(), sources, units};
    const Eigen::MatrixXd scores = kind == Start::NeighbourGraph
                                       ? neighbourScores(data_, sources, random, stop)
                                       : principalScores(data_, sources, random, stop);
    // An unrolled layout needs a map that bends often, so its units start sharp and far apart, and get
    // longer to learn it. On oil flow that lowers the final cost by 400 nats.
    const InputSpread spread = kind == Start::NeighbourGraph ? InputSpread{3, 3} : InputSpread();
    Descent fit = descender_.begin(startFrom(scores, spread, data_, shape, random, stop), stop);
    Progress progress{{kind}};
    progress.usage = Usage(shape);
    return {progress, std::move(fit), random};
}

State Training::resume(Posterior q, Progress progress, Random random) {
    progress.phase = std::min(progress.phase, Phase::Prune);
    progress.margins = {};
    return restore(std::move(q), std::move(progress), random);
}

State Training::restore(Posterior q, Progress progress, Random random) {
    return {std::move(progress), descender_.begin(std::move(q), {}), random};
}

void Training::edit(State& state, std::optional<Index> heldOff, std::span<const Newcomer> newcomers) {
    Posterior q = copyOf(state.posterior());
    Progress progress = state;
    if (heldOff) {
        const std::vector<bool> inUse = state.usage.units();
        Parts spares;
        std::ranges::copy_if(q.layout.units().awake, std::back_inserter(spares.units),
                             [&](Index unit) { return !inUse[unit]; });
        q = putToSleep(q.view(), spares);
        if (q.layout.units().isAwake(*heldOff)) {
            q = removeUnit(q.view(), *heldOff, outputMoments(q.view(), threads_, {}));
        }
        progress.usage.setUnit(*heldOff, false);
        progress.holdsUnitOff = true;
    }
    if (!newcomers.empty()) {
        q = withNewcomers(q.view(), newcomers, threads_);
        progress.repeatsWarmUp = progress.repeatsWarmUp || progress.phase >= Phase::Prune;
        progress.phase = std::min(progress.phase, Phase::LearnSources);
    }
    for (const Newcomer& newcomer : newcomers) {
        progress.usage.setUnit(newcomer.unit, true);
    }
    ++progress.iteration;
    state = resume(std::move(q), std::move(progress), state.random);
}

void Training::step(State& state, const std::stop_token& stop) {
    if (state.phase == Phase::Search) {
        search(state, stop);
    } else {
        descend(state, stop);
    }
    ++state.iteration;
}

bool Training::stepIn(const Course& course, Descent& fit, const std::stop_token& stop) {
    const bool ends = !descender_.step(fit, schedule_.heldIn(course), stop) || schedule_.isOver(course, fit);
    if (ends && course.phase == Phase::LearnSources) {
        releaseNoise(fit);
    }
    return ends;
}

void Training::descend(State& state, const std::stop_token& stop) {
    const bool ends = stepIn(state, state.fit, stop);
    state.accepted.reset();
    if (state.phase >= Phase::Prune) {
        state.usage.observe(state.posterior(), threads_);
    }
    if (ends) {
        enter(state, after(state.phase));
    }
}

// The warm-up holds the noise low. Where a column has far more, the optimiser can take thousands of
// iterations to climb to it, so it is put there at once.
void Training::releaseNoise(Descent& fit) {
    const Eigen::ArrayXd best = fit.evaluation.bestNoise(data_);
    Posterior q = copyOf(fit.posterior());
    auto noise = q.edit().mean(Group::v_x);
    if ((best - noise).maxCoeff() > std::log(options_.noiseReleaseRatio)) {
        noise = best.max(noise);
        q.edit().mean(Group::m_vx) = noise.mean();
        fit = descender_.begin(std::move(q), {});
    }
}

void Training::search(State& state, const std::stop_token& stop) {
    if (!state.trial) {
        beginTrial(state, stop);
    } else if (state.trial->isDue) {
        decide(state, *state.trial, stop);
    } else {
        advance(state, *state.trial, stop);
    }
}

void Training::beginTrial(State& state, const std::stop_token& stop) {
    const PosteriorView q = state.posterior();
    std::vector<Proposal> proposals = state.proposals;
    if (proposals.empty()) {
        proposals =
            proposer_.proposalsFor(q, !state.holdsUnitOff && state.additions < q.shape().sources, stop);
        state.judgesBySampling = judge_.needsSampling(state.fit, stop);
    }
    while (!proposals.empty() &&
           !(state.trial = proposer_.trialOf(proposals.front(), q, state, state.random, stop))) {
        proposals.erase(proposals.begin());
    }
    state.proposals = std::move(proposals);
    if (!state.trial) {
        enter(state, Phase::Converged);
    }
}

void Training::advance(const State& state, Trial& trial, const std::stop_token& stop) {
    if (trial.course.phase < Phase::Prune) {
        if (stepIn(trial.course, trial.fit, stop)) {
            trial.course.phase = after(trial.course.phase);
            trial.fit.startAfresh();
        }
        return;
    }
    const Proposal proposal = state.proposals.front();
    trial.hasSettled = !descender_.step(trial.fit, schedule_.heldIn(trial.course), stop) ||
                       schedule_.isOver(trial.course, trial.fit);
    const int age = trial.fit.age; // which begins again whenever it retires a part
    const bool isTime = proposal.isNewStart() || proposal.adds()
                            ? age > 0 && age % options_.stepsPerJudgingOfStart == 0
                            : age % options_.stepsPerJudging == 0;
    // The plain cost is a quick guide to when the judge is worth asking.
    const double behind = trial.fit.point.cost - state.cost();
    trial.isDue = trial.hasSettled || (isTime && (behind < 0 || isOutOfReach(trial, behind)));
}

bool Training::isOutOfReach(const Trial& trial, double nats) const {
    return nats > options_.patience * trial.fit.gainOver(options_.speedSteps);
}

void Training::decide(State& state, Trial& trial, const std::stop_token& stop) {
    if (!judged_ || judged_->first != state.cost()) {
        judged_ = {state.cost(), judge_.fairCost(state.fit, state.judgesBySampling, stop)};
    }
    const Proposal proposal = state.proposals.front();
    double behind = judge_.fairCost(trial.fit, state.judgesBySampling, stop) - judged_->second;
    if (proposal.kind == Proposal::Kind::Uncurl) {
        behind = std::min(behind, costAtEqualPrices(trial.fit, state.fit));
    } else if (proposal.adds() && mayBeCurled(trial.fit.posterior())) {
        // The same rule must hold both ways, or the search would curl and uncurl by turns.
        behind = std::max(behind, -costAtEqualPrices(state.fit, trial.fit));
    }
    behind += proposal.adds() ? judge_.tieMargin() : -judge_.tieMargin();
    const bool hasLostItsPoint =
        proposal.adds() && sourcesInUse(trial.fit.posterior()) <= sourcesInUse(state.posterior());
    const bool wasNoCause = proposal.kind == Proposal::Kind::DropSource &&
                            judge_.losesOnlyOneColumn(trial.fit.posterior(), state.posterior());
    if (wasNoCause || (behind < 0 && !hasLostItsPoint)) {
        accept(state, trial, stop);
    } else if (hasLostItsPoint || trial.hasSettled || !std::isfinite(behind) || isOutOfReach(trial, behind)) {
        refuse(state, trial, behind);
    } else {
        trial.isDue = false;
    }
}

void Training::accept(State& state, Trial& trial, const std::stop_token& stop) {
    const Proposal proposal = state.proposals.front();
    state.fit = proposal.isNewStart()
                    ? descender_.begin(renumberedAs(state.posterior(), trial.fit.posterior()), stop)
                    : std::move(trial.fit);
    state.holdsPriorsWide = trial.course.holdsPriorsWide;
    state.additions += proposal.adds() ? 1 : 0;
    state.trial.reset();
    state.accepted = proposal;
    state.margins = {};
    state.proposals.clear();
    state.phase = Phase::Prune;
    state.usage.settle(state.posterior());
}

void Training::separate(State& state, const std::stop_token& stop) {
    const std::vector<bool> inUse = state.usage.sources();
    Parts dead;
    std::ranges::copy_if(state.fit.layout.sources().awake, std::back_inserter(dead.sources),
                         [&](Index source) { return !inUse[source]; });
    Random random = state.random;
    state.fit =
        descender_.begin(withMixturePrior(putToSleep(state.posterior(), dead).view(), random, stop), stop);
    state.random = random;
    state.trial.reset();
    state.accepted.reset();
    state.phase = Phase::LearnMixture;
    ++state.iteration;
}

} // namespace prunescope::nfa
