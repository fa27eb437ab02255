#include "core/methods/nfa/training.h"

#include "core/methods/nfa/correlation_gain.h"
#include "core/methods/nfa/curl.h"
#include "core/methods/nfa/neighbour_start.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/sampled_cost.h"
#include "core/methods/nfa/separation.h"
#include "core/methods/nfa/start.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

namespace prunescope::nfa {
namespace {

Held heldIn(Phase phase, bool prunes) {
    Held held;
    std::vector<Group>& means = held.means;
    if (phase <= Phase::LearnSources) {
        means = {Group::v_x, Group::v_s, Group::v_B};
        for (const Hierarchy& level : hierarchies) {
            means.insert(means.end(), {level.centre, level.spread});
        }
    } else if (phase >= Phase::LearnMixture) {
        means = {Group::v_s, Group::m_vs, Group::v_vs}; // the mixture has taken their place
    }
    if (phase == Phase::LearnWeights || phase == Phase::LearnMixture) {
        means.push_back(Group::s);
    }
    if (phase == Phase::LearnMixture) {
        means.push_back(Group::A);
    }
    if (!prunes) { // holding v_B is not enough: a unit also goes off when its weights grow uncertain
        means.insert(means.end(), {Group::v_B, Group::m_vB, Group::v_vB});
        held.variances = {Group::A, Group::a, Group::B};
    }
    return held;
}

bool isOver(Phase phase, const Descent& fit, Start start, const Observations& data) {
    switch (phase) {
    case Phase::LearnWeights:
        return fit.age == (start == Start::NeighbourGraph ? 200 : 30);
    case Phase::LearnSources:
        return fit.age == 70;
    case Phase::LearnMixture:
        return fit.age == 50;
    default:
        return fit.gainOver(Descent::window) < std::max(0.1, 1e-5 * data.counts.sum());
    }
}

Phase after(Phase phase) {
    return static_cast<Phase>(static_cast<int>(phase) + 1);
}

void enter(State& state, Phase phase) {
    state.phase = phase == Phase::TryRemovals && !state.prunes ? Phase::Converged : phase;
    state.fit.startAfresh();
    if (phase == Phase::TryRemovals || phase == Phase::Converged) {
        state.usage.settle(state.posterior());
    }
}

/// A unit whose weights are far larger than standardised data call for works in the tail of tanh, where the
/// moments are least exact. Its gain may not be real.
std::optional<Index> runawayUnit(PosteriorView q) {
    Index unit = 0;
    return q.mean(Group::v_B).col(0).maxCoeff(&unit) > std::numbers::ln10 && q.layout().units().isAwake(unit)
               ? std::optional(unit)
               : std::nullopt;
}

/// Whether a trial would not gain this many nats in 300 more steps, even at its recent speed.
bool isOutOfReach(const Descent& trial, double nats) {
    return nats > 10 * trial.gainOver(30);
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
    return {{.start = kind, .usage = Usage(shape)}, std::move(fit), random};
}

State Training::resume(Posterior q, Progress progress, Random random) {
    progress.phase = std::min(progress.phase, Phase::Prune);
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
    if (state.phase == Phase::TryRemovals) {
        tryRemoval(state, stop);
    } else {
        descend(state, stop);
    }
    ++state.iteration;
}

bool Training::stepIn(Phase phase, Descent& fit, Start start, bool prunes, const std::stop_token& stop) {
    const bool ends = !descender_.step(fit, heldIn(phase, prunes), stop) || isOver(phase, fit, start, data_);
    if (ends && phase == Phase::LearnSources) {
        releaseNoise(fit);
    }
    return ends;
}

void Training::descend(State& state, const std::stop_token& stop) {
    const bool ends = stepIn(state.phase, state.fit, state.start, state.prunes, stop);
    state.removed.reset();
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
    const Eigen::ArrayXd best = (fit.evaluation.squares / data_.counts).log() / 2;
    Posterior q = copyOf(fit.posterior());
    auto noise = q.edit().mean(Group::v_x);
    if ((best - noise).maxCoeff() > std::log(4)) {
        noise = best.max(noise);
        q.edit().mean(Group::m_vx) = noise.mean();
        fit = descender_.begin(std::move(q), {});
    }
}

void Training::tryRemoval(State& state, const std::stop_token& stop) {
    if (!state.trial) {
        beginTrial(state, stop);
    } else if (state.trial->isDue) {
        judge(state, *state.trial, stop);
    } else if (state.trial->phase < Phase::Prune) {
        warmUp(*state.trial, stop);
    } else {
        Trial& trial = *state.trial;
        trial.isStuck = !descender_.step(trial.fit, {}, stop);
        // A new start needs time for its own pruning. Its age begins again whenever it retires a part.
        const int age = trial.fit.age;
        const bool isTime =
            state.removals.front().kind == Removal::Kind::Curl ? age > 0 && age % 200 == 0 : age % 10 == 0;
        const double behind = trial.fit.point.cost - state.cost();
        trial.isDue = trial.isStuck || (isTime && (behind < 0 || isOutOfReach(trial.fit, behind)));
    }
}

void Training::beginTrial(State& state, const std::stop_token& stop) {
    const PosteriorView q = state.posterior();
    std::vector<Removal> removals = state.removals;
    if (removals.empty()) {
        removals = chooseRemovals(q, stop);
        if (!state.holdsUnitOff && mayBeCurled(q)) { // last, since it takes longest
            const std::vector<Index>& awake = q.layout().sources().awake;
            const Eigen::ArrayXd signal = sourceSignal(q);
            removals.push_back(
                {Removal::Kind::Curl, std::ranges::min(awake, {}, [&](Index i) { return signal(i); })});
        }
        const Estimate sampled = sampleCost(q, data_, 0, threads_, stop, 8);
        state.judgesBySampling = sampled.value > state.cost() + 4 * sampled.error;
    }
    if (!removals.empty() && removals.front().kind != Removal::Kind::Curl) {
        state.trial = {without(q, removals.front(), stop)};
    } else if (auto start = removals.empty() ? std::nullopt : uncurledStart(q, data_, state.random, stop)) {
        state.trial = {.fit = descender_.begin(std::move(*start), stop), .phase = Phase::LearnWeights};
    } else {
        removals.clear();
        enter(state, Phase::Converged);
    }
    state.removals = std::move(removals);
}

void Training::warmUp(Trial& trial, const std::stop_token& stop) {
    if (stepIn(trial.phase, trial.fit, Start::PrincipalComponents, true, stop)) {
        trial.phase = after(trial.phase);
        trial.fit.startAfresh();
    }
}

void Training::judge(State& state, Trial& trial, const std::stop_token& stop) {
    const auto fairCost = [&](const Descent& fit) {
        const double cost = state.judgesBySampling
                                ? sampleCost(fit.posterior(), data_, 0, threads_, stop).value
                                : fit.point.cost;
        return cost - correlationGain(fit.posterior(), data_, threads_, stop);
    };
    if (!judged_ || judged_->first != state.cost()) {
        judged_ = {state.cost(), fairCost(state.fit)};
    }
    const bool isCurl = state.removals.front().kind == Removal::Kind::Curl;
    const double behind = std::min(fairCost(trial.fit) - judged_->second,
                                   isCurl ? costAtEqualPrices(trial.fit, state.fit) : HUGE_VAL) -
                          tieMargin(data_);
    if (behind < 0) {
        state.fit = isCurl ? descender_.begin(renumberedAs(state.posterior(), trial.fit.posterior()), stop)
                           : std::move(trial.fit);
        state.trial.reset();
        state.removed = state.removals.front();
        state.removals.clear();
        state.phase = Phase::Prune;
        state.usage.settle(state.posterior());
    } else if (trial.isStuck || !std::isfinite(behind) || isOutOfReach(trial.fit, behind)) {
        state.trial.reset();
        state.removals.erase(state.removals.begin());
        if (state.removals.empty()) {
            enter(state, Phase::Converged);
        }
    } else {
        trial.isDue = false;
    }
}

std::vector<Removal> Training::chooseRemovals(PosteriorView q, const std::stop_token& stop) {
    constexpr std::size_t unitsToTry = 2;
    std::vector<Removal> removals;
    // The source that is missed least may be one column's noise in disguise.
    double lowest = std::numeric_limits<double>::infinity();
    for (const Index source : q.layout().sources().awake) {
        const Removal removal{Removal::Kind::Source, source};
        if (const double cost = without(q, removal, stop).point.cost; cost < lowest) {
            lowest = cost;
            removals = {removal};
        }
    }
    const std::vector<Index> units = unitsByExpendability(q, data_, outputMoments(q, threads_, stop));
    for (std::size_t i = 0; i < std::min(unitsToTry, units.size()); ++i) {
        removals.push_back({Removal::Kind::Unit, units[i]});
    }
    if (const auto unit = runawayUnit(q)) {
        const Removal runaway{Removal::Kind::Unit, *unit};
        std::erase(removals, runaway);
        removals.insert(removals.begin(), runaway);
    }
    return removals;
}

Descent Training::without(PosteriorView q, Removal removal, const std::stop_token& stop) {
    if (removal.kind == Removal::Kind::Source) {
        return descender_.begin(removeSource(q, removal.index, data_, descender_.cost(), stop), stop);
    }
    // Faded units stay awake if retiring them would raise the cost a little. One trial does for them all.
    const Parts faded{.units = fadedParts(q).units};
    return descender_.begin(std::ranges::count(faded.units, removal.index) > 0
                                ? putToSleep(q, faded)
                                : removeUnit(q, removal.index, outputMoments(q, threads_, stop)),
                            stop);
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
    state.removed.reset();
    state.phase = Phase::LearnMixture;
    ++state.iteration;
}

} // namespace prunescope::nfa
