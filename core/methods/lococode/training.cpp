#include "core/methods/lococode/training.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"

#include <array>
#include <numeric>

namespace prunescope::lococode {
namespace {

constexpr int steps = 2500;
constexpr double rampEnd = 0.15;     ///< the share of the steps in which λ grows
constexpr double coolingStart = 0.7; ///< by when e has fallen to 1, and from when the rate falls

constexpr int stepsBy(int turn) {
    return turn + (steps - turns) * turn * turn / (turns * turns);
}

/// A floor under ‖W_i‖ that starts high lets the units find their parts before they must pay for them.
Penalty penaltyAt(double share, Penalty penalty) {
    penalty.strength *= std::min(1.0, share / rampEnd);
    penalty.floors.strength = std::pow(8, std::max(0.0, 1 - share / coolingStart));
    return penalty;
}

/// Adam moves every weight by about the rate, which shakes a unit's input more the more columns it reads.
double rateAt(double share, Index columns) {
    return 0.05 * std::min(1.0, std::pow(64 / static_cast<double>(columns), 0.75)) *
           (1 - 0.98 * std::max(0.0, (share - coolingStart) / (1 - coolingStart)));
}

std::array<int, batchRows> nextRows(State& state, Index tableRows) {
    std::array<int, batchRows> rows{};
    for (int& row : rows) {
        if (state.queue.empty()) {
            state.queue.resize(tableRows);
            std::ranges::iota(state.queue, 0);
        }
        int& drawn =
            state.queue[static_cast<Index>(state.random.uniform() * static_cast<double>(state.queue.size()))];
        row = std::exchange(drawn, state.queue.back());
        state.queue.pop_back();
    }
    return rows;
}

/// T1 rewards a flat slope, so without a cap the units would harden into steps.
void capIncoming(Network& network) {
    constexpr float longest = 4;
    for (Index unit = 0; unit < network.units; ++unit) {
        auto layer = network.in();
        auto weights = layer.col(unit).head(network.columns);
        if (const float square = weights.square().sum(); square > longest * longest) {
            weights *= longest / std::sqrt(square);
        }
    }
}

/// A long table is judged on a sample until the end.
void judge(State& state, const Cells& cells, const std::stop_token& stop) {
    const RowSample rows(cells.rows(), state.turn == turns ? cells.rows() : measuredRows);
    state.measures = measure(state.network, cells, state.penalty, rows, stop);
}

void admit(State& state, const Newcomer& newcomer) {
    Network& network = state.network;
    if (newcomer.unit == network.units) {
        Network wider{network.columns, network.units + 1};
        wider.in().leftCols(network.units) = network.in();
        wider.out().topRows(network.units) = network.out().topRows(network.units);
        wider.out().row(wider.units) = network.out().row(network.units);
        network = std::move(wider);
    }
    network.in().col(newcomer.unit) = newcomer.incoming;
    network.out().row(newcomer.unit) = newcomer.outgoing;
    state.inUse.resize(network.units);
    state.inUse[newcomer.unit] = true;
    std::erase(state.frozen, newcomer.unit);
}

} // namespace

Newcomer freshUnit(Index unit, Index columns, Random& random) {
    Newcomer fresh{unit, Eigen::ArrayXf(columns + 1), Eigen::ArrayXf(columns)};
    const auto small = [&] { return static_cast<float>(0.2 * random.uniform() - 0.1); };
    std::ranges::generate(fresh.incoming, small);
    std::ranges::generate(fresh.outgoing, small);
    fresh.incoming(columns) = -3; // so that it starts nearly silent
    return fresh;
}

State start(const Cells& cells, const Penalty& penalty, Random random) {
    State state{{{cells.columns(), penalty.units}, penalty}, random};
    for (Index unit = 0; unit < penalty.units; ++unit) {
        admit(state, freshUnit(unit, cells.columns(), state.random));
    }
    judge(state, cells, {});
    return state;
}

State resume(Progress progress, Random random) {
    State state{std::move(progress), random};
    state.turn = std::min(state.turn, warmUpTurns);
    state.frozen.clear();
    for (Index unit = 0; unit < state.network.units; ++unit) {
        if (!state.inUse[unit]) {
            state.frozen.push_back(unit);
        }
    }
    return state;
}

void step(State& state, const Cells& cells, const std::stop_token& stop) {
    State next = state;
    Network gradient{next.network.columns, next.network.units};
    Batch<float> batch;
    const int first = stepsBy(next.turn++);
    forEachChunk(stepsBy(next.turn) - first, 1, [&](Index done, int) { // which flushes denormals
        throwIfCancelled(stop);
        const double share = static_cast<double>(first + done + 1) / steps;
        batch.forward(next.network, cells, nextRows(next, cells.rows()));
        batch.backward(next.network, penaltyAt(share, next.penalty), gradient);
        for (const Index unit : next.frozen) {
            gradient.in().col(unit) = 0;
            gradient.out().row(unit) = 0;
        }
        next.optimiser.step(next.network.values, gradient.values, rateAt(share, cells.columns()));
        capIncoming(next.network);
    });
    judge(next, cells, stop);
    next.graceLeft = std::max(0, next.graceLeft - 1);
    for (Index unit = 0; next.graceLeft == 0 && unit < next.network.units; ++unit) {
        // A unit that hovers at the threshold should not flicker, so until the end it must pass it clearly.
        const double margin = next.turn == turns ? 1 : 1.5;
        next.inUse[unit] =
            next.measures.swings(unit) > (next.inUse[unit] ? unitThreshold / margin : unitThreshold * margin);
    }
    ++next.iteration;
    state = std::move(next);
}

void edit(State& state, const Cells& cells, std::optional<Index> heldOff,
          std::span<const Newcomer> newcomers) {
    if (heldOff) {
        auto out = state.network.out();
        out.row(state.network.units) +=
            static_cast<float>(state.measures.codeMeans(*heldOff)) * out.row(*heldOff);
        Newcomer silent{*heldOff, Eigen::ArrayXf::Zero(cells.columns() + 1),
                        Eigen::ArrayXf::Zero(cells.columns())};
        silent.incoming(cells.columns()) = -10;
        admit(state, silent);
        state.inUse[*heldOff] = false;
        state.frozen.push_back(*heldOff);
    }
    for (const Newcomer& newcomer : newcomers) {
        admit(state, newcomer);
    }
    if (!newcomers.empty()) {
        state.repeatsWarmUp = state.repeatsWarmUp || state.graceLeft == 0;
        state.graceLeft = std::max(state.graceLeft, 10);
    }
    judge(state, cells, {});
    ++state.iteration;
}

} // namespace prunescope::lococode
