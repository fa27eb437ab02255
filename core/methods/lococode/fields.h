#pragma once

#include "core/base/fields.h"
#include "core/methods/lococode/training.h"

// What a saved run holds of LOCOCODE.
namespace prunescope::lococode {

inline void describe(Fields& fields, Progress& progress) {
    Network& network = progress.network;
    fields("columns", network.columns)("units", network.units)("weights", network.values);
    Penalty& penalty = progress.penalty;
    fields("strength", penalty.strength)("t1_weight", penalty.t1)("t2_weight", penalty.t2)("offered",
                                                                                           penalty.units);
    Measures& measures = progress.measures;
    fields("error", measures.terms.error)("t1", measures.terms.t1)("t2", measures.terms.t2);
    fields("empty_loss", measures.emptyLoss)("squares", measures.squares)("swings", measures.swings);
    fields("code_means", measures.codeMeans)("code_terms", measures.codeTerms);
    fields("in_use", progress.inUse)("iteration", progress.iteration)("turn", progress.turn);
    fields("grace_left", progress.graceLeft)("repeats_warm_up", progress.repeatsWarmUp);
    Fields::require(network.values.size() == network.in().size() + network.out().size() &&
                        std::ssize(progress.inUse) == network.units,
                    "weights");
}

inline void describe(Fields& fields, State& state) {
    describe(fields, static_cast<Progress&>(state));
    fields("random", state.random)("queue", state.queue)("frozen", state.frozen);
    fields("adam_mean", state.optimiser.mean)("adam_square", state.optimiser.square)("adam_steps",
                                                                                     state.optimiser.steps);
}

} // namespace prunescope::lococode
