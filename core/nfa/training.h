#pragma once

#include "core/base/random.h"
#include "core/nfa/cost.h"
#include "core/nfa/preconditioner.h"
#include "core/nfa/usage.h"
#include "core/optim/lbfgs.h"

#include <deque>

namespace prunescope::nfa {

/// Pruning before the network has learnt anything kills useful units, so two warm-up phases hold every
/// variance parameter still. The first holds the sources too.
enum class Phase { LearnWeights, LearnSources, Prune, Converged };

/// Everything that decides how training goes on. A copy continues exactly as the original does.
struct State {
    Layout layout;
    optim::Point point;
    optim::Lbfgs optimiser;
    Preconditioner preconditioner;
    Phase phase = Phase::LearnWeights;
    int iteration = 0;
    int phaseStart = 0;
    std::deque<double> recentCosts; ///< the window that the stop rule looks at
    Usage usage;
    Random random;

    PosteriorView posterior() const { return {layout, point.position}; }
};

/// Takes a State forward. It holds the data and buffers, and nothing that affects a result.
class Training {
public:
    /// `data` must outlive it.
    Training(const Observations& data, int threads) : data_(data), threads_(threads), cost_(data, threads) {}

    State start(Index sources, Index units, std::uint32_t seed, const std::stop_token& stop = {});

    /// One iteration, which never raises the cost. If it throws Cancelled, the run goes on as if it had not
    /// been called.
    void step(State& state, const std::stop_token& stop = {});

private:
    bool descend(State& state, const std::stop_token& stop);
    bool phaseIsOver(const State& state) const;

    const Observations& data_;
    int threads_;
    CostFunction<float> cost_;
    optim::Scratch scratch_;
};

} // namespace prunescope::nfa
