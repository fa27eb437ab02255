#include "core/nfa/training.h"

#include "core/nfa/outputs.h"
#include "core/nfa/start.h"

#include <algorithm>
#include <vector>

namespace prunescope::nfa {
namespace {

constexpr int refreshInterval = 10;
constexpr int stopWindow = 100;

std::vector<Group> heldIn(Phase phase) {
    if (phase == Phase::Prune) {
        return {};
    }
    std::vector held{Group::v_x, Group::v_s, Group::v_B};
    for (const Hierarchy& level : hierarchies) {
        held.insert(held.end(), {level.centre, level.spread});
    }
    if (phase == Phase::LearnWeights) {
        held.push_back(Group::s);
    }
    return held;
}

void enterNextPhase(State& state) {
    state.phase = static_cast<Phase>(static_cast<int>(state.phase) + 1);
    state.phaseStart = state.iteration;
    state.optimiser.forget();
    state.recentCosts.clear();
    if (state.phase == Phase::Converged) {
        state.usage.settle(state.posterior());
    }
}

} // namespace

State Training::start(Index sources, Index units, std::uint32_t seed, const std::stop_token& stop) {
    State state;
    state.random = Random(seed, Random::Stream::Training);
    const Shape shape{data_.values.rows(), data_.values.cols(), sources, units};
    Posterior q =
        startFrom(principalScores(data_, sources, state.random, stop), data_, shape, state.random, stop);
    state.layout = q.layout;
    state.point.position = std::move(q.values);
    state.point.gradient.resizeLike(state.point.position);
    state.point.cost = cost_.evaluate(state.posterior(), {state.layout, state.point.gradient}, stop).cost;
    state.usage = Usage(shape);
    return state;
}

void Training::step(State& state, const std::stop_token& stop) {
    const bool moved = descend(state, stop);
    ++state.iteration;
    state.recentCosts.push_back(state.point.cost);
    if (std::ssize(state.recentCosts) > stopWindow + 1) {
        state.recentCosts.pop_front();
    }
    if (state.phase == Phase::Prune) {
        state.usage.observe(state.posterior());
    }
    if (!moved || phaseIsOver(state)) {
        enterNextPhase(state);
    }
}

bool Training::descend(State& state, const std::stop_token& stop) {
    // This follows from the posterior alone, so repeating it after a cancelled step changes nothing.
    if ((state.iteration - state.phaseStart) % refreshInterval == 0) {
        const PosteriorView q = state.posterior();
        state.preconditioner = Preconditioner(q, data_, outputGram(q, threads_, stop), heldIn(state.phase));
    }
    const optim::Objective objective{
        .evaluate =
            [&](const Eigen::VectorXd& position, Eigen::VectorXd& gradient) {
                return cost_.evaluate({state.layout, position}, {state.layout, gradient}, stop).cost;
            },
        .precondition = [&](Eigen::VectorXf& vector) { state.preconditioner.apply(state.layout, vector); },
        .threads = threads_};
    return state.optimiser.step(objective, state.point, scratch_);
}

bool Training::phaseIsOver(const State& state) const {
    const int done = state.iteration - state.phaseStart;
    switch (state.phase) {
    case Phase::LearnWeights:
        return done == 30;
    case Phase::LearnSources:
        return done == 70;
    default:
        const double enough = std::max(0.1, 1e-5 * data_.counts.sum());
        return done > stopWindow && state.recentCosts.front() - state.recentCosts.back() < enough;
    }
}

} // namespace prunescope::nfa
