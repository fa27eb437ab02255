#pragma once

#include "core/base/random.h"
#include "core/methods/lococode/measures.h"
#include "core/optim/adam.h"

namespace prunescope::lococode {

/// Training follows a fixed schedule of 2,500 Adam steps, in this many turns. A turn is an iteration. The
/// early ones have the fewest steps, because most happens then.
inline constexpr int turns = 300;

/// Every unit counts as in use for this many turns, since none has found work at first.
inline constexpr int warmUpTurns = 40;

/// A network at one iteration. It is enough to take training up again.
struct Progress {
    Network network;
    Penalty penalty; ///< as it will be at the end of the schedule, which is what `measures` are under
    Measures measures{};
    std::vector<bool> inUse{};
    int iteration = 0;
    int turn = 0; ///< behind the iteration, once a try has gone back in the schedule
    int graceLeft = warmUpTurns;
    bool repeatsWarmUp = false;
    std::vector<Index> frozen{}; ///< units that stay off
};

/// Everything that decides how training goes on. A copy continues exactly as the original does.
struct State : Progress {
    Random random{0};
    optim::Adam optimiser{};
    std::vector<int> queue{}; ///< the rows that this pass through the table has yet to use
};

/// A unit that is brought in, with its column of [U b]ᵀ and its row of Wᵀ.
struct Newcomer {
    Index unit = 0;
    Eigen::ArrayXf incoming;
    Eigen::ArrayXf outgoing;
};

Newcomer freshUnit(Index unit, Index columns, Random& random);

/// Penalty::units is the number to start with.
State start(const Cells& cells, const Penalty& penalty, Random random);

/// Goes back in the schedule to the end of the warm-up, since under the full λ no newcomer could find work.
/// The optimiser's memory is empty, and the units that are off stay so.
State resume(Progress progress, Random random);

/// One iteration, wholly or (throwing Cancelled) not at all.
void step(State& state, const Cells& cells, const std::stop_token& stop = {});

/// One iteration that takes a unit out for good, and lets the newcomers in, at the start of a try.
void edit(State& state, const Cells& cells, std::optional<Index> heldOff,
          std::span<const Newcomer> newcomers);

} // namespace prunescope::lococode
