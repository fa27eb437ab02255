#pragma once

#include "core/methods/nfa/cost.h"
#include "core/methods/nfa/preconditioner.h"
#include "core/optim/lbfgs.h"

#include <deque>

namespace prunescope::nfa {

/// A posterior on its way down the cost, with all that the optimiser remembers.
struct Descent {
    static constexpr int window = 100;

    Layout layout;
    optim::Point point;
    Evaluation evaluation; ///< at that point
    optim::Lbfgs optimiser{};
    Preconditioner preconditioner{};
    int age = 0;                      ///< steps since the optimiser last started afresh
    std::deque<double> recentCosts{}; ///< up to window + 1, the newest last

    PosteriorView posterior() const { return {layout, point.position}; }
    /// How far the cost fell in the last `steps` steps; infinite until there have been that many.
    double gainOver(int steps) const;
    /// Call when other parameters are to be held.
    void startAfresh();
};

/// Moves Descents. It holds the data and buffers, and nothing that affects a result.
class Descender {
public:
    /// `data` must outlive it.
    Descender(const Observations& data, int threads) : data_(data), threads_(threads), cost_(data, threads) {}

    Descent begin(Posterior q, const std::stop_token& stop);

    /// Lowers the cost. Returns false if it cannot.
    bool step(Descent& descent, const Held& held, const std::stop_token& stop);

    CostFunction<float>& cost() { return cost_; }

private:
    bool retireFaded(Descent& descent, const std::stop_token& stop);

    const Observations& data_;
    int threads_;
    CostFunction<float> cost_;
    optim::Scratch scratch_;
};

} // namespace prunescope::nfa
