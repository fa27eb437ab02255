#pragma once

#include "core/base/fields.h"
#include "core/methods/nfa/training.h"

// What a saved run holds of NFA. Enumerations are saved by number, so new values go at their ends.
namespace prunescope::optim {

inline void describe(Fields& fields, Point& point) {
    fields("position", point.position)("gradient", point.gradient)("cost", point.cost);
}

} // namespace prunescope::optim

namespace prunescope::nfa {

inline void describe(Fields& fields, Roster& roster) {
    fields("awake", roster.awake)("asleep", roster.asleep);
}

inline void describe(Fields& fields, Layout& layout) {
    Shape shape = layout.shape();
    Roster units = layout.units();
    Roster sources = layout.sources();
    Index components = layout.components();
    fields("rows", shape.rows)("columns", shape.columns)("units", units)("sources", sources)("components",
                                                                                             components);
    if (fields.isReading()) {
        const auto countOf = [](const Roster& roster) {
            const Roster all(std::ssize(roster.awake) + std::ssize(roster.asleep));
            Fields::require(all.without(roster.awake).without(roster.asleep).awake.empty(), "awake");
            return std::ssize(all.awake);
        };
        layout =
            Layout({shape.rows, shape.columns, countOf(sources), countOf(units)}, units, sources, components);
    }
}

inline void describe(Fields& fields, Posterior& q) {
    fields("layout", q.layout)("values", q.values);
    Fields::require(q.values.size() == q.layout.size(), "values");
}

inline void describe(Fields& fields, Evaluation& evaluation) {
    CostParts& parts = evaluation.parts;
    fields("cost", evaluation.cost)("misfit", parts.misfit)("sources", parts.sources)("weights",
                                                                                      parts.weights);
    fields("hyperparameters", parts.hyperparameters)("squares", evaluation.squares);
    fields("output_variance", evaluation.outputVariance);
}

inline void describe(Fields& fields, Descent& descent) {
    fields("layout", descent.layout)("point", descent.point)("evaluation", descent.evaluation);
    fields("optimiser", descent.optimiser)("preconditioner", descent.preconditioner);
    fields("age", descent.age)("recent_costs", descent.recentCosts);
    Fields::require(descent.point.position.size() == descent.layout.size(), "point");
}

inline void describe(Fields& fields, Removal& removal) {
    fields("kind", removal.kind)("index", removal.index);
}

inline void describe(Fields& fields, Trial& trial) {
    fields("fit", trial.fit)("is_due", trial.isDue)("is_stuck", trial.isStuck);
    fields.added("phase", trial.phase);
}

inline void describe(Fields& fields, Progress& progress) {
    fields("start", progress.start)("prunes", progress.prunes)("phase", progress.phase);
    fields("repeats_warm_up", progress.repeatsWarmUp)("iteration", progress.iteration)("usage",
                                                                                       progress.usage);
    fields.added("holds_unit_off", progress.holdsUnitOff);
}

inline void describe(Fields& fields, State& state) {
    describe(fields, static_cast<Progress&>(state));
    fields("fit", state.fit)("random", state.random)("removals", state.removals)("trial", state.trial);
    fields("judges_by_sampling", state.judgesBySampling)("removed", state.removed);
}

} // namespace prunescope::nfa
