#include "core/store/schema/run_schema.h"

#include "core/base/parallel.h"
#include "core/store/schema/table_schema.h"

namespace prunescope {

// These are found by their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static auto namesOf(Method /*any*/) {
    return std::to_array<Named<Method>>({{Method::Nfa, "nfa"}, {Method::Lococode, "lococode"}});
}

static auto namesOf(StartChoice /*any*/) {
    using enum StartChoice;
    return std::to_array<Named<StartChoice>>(
        {{Automatic, "auto"}, {Components, "pca"}, {Neighbours, "graph"}, {Both, "both"}});
}

static auto namesOf(Edit::Kind /*any*/) {
    using enum Edit::Kind;
    return std::to_array<Named<Edit::Kind>>({{HoldOff, "hold-off"},
                                             {HoldOffWithSpares, "hold-off-with-spares"},
                                             {Revive, "revive"},
                                             {AddFresh, "add-fresh"},
                                             {AddCopy, "add-copy"},
                                             {AddSaturated, "add-saturated"},
                                             {AddIdle, "add-idle"}});
}

static void describe(Fields& fields, Origin& origin) {
    fields("restart", origin.restart)("from_neighbour_graph", origin.fromNeighbourGraph);
}

static void describe(Fields& fields, GapFilling& gaps) {
    fields("gap_means", gaps.mean)("gap_variances", gaps.variance);
}

static void describe(Fields& fields, Outcome& outcome) {
    fields("attempt", outcome.attempt)("cost", outcome.cost)("units", outcome.units)("sources",
                                                                                     outcome.sources);
    fields("discount", outcome.discount);
    describe(fields, outcome.gaps);
}

static void describe(Fields& fields, Comparison& comparison) {
    fields("cost_change", comparison.costChange)("control_units", comparison.controlUnits)(
        "both_settled", comparison.bothSettled);
}

static void describe(Fields& fields, Departure& departure) {
    fields("kind", departure.edit.kind)("unit", departure.edit.unit)("count", departure.edit.count)(
        "iteration", departure.iteration);
}
// NOLINTEND(misc-use-anonymous-namespace)

void describe(Fields& fields, Estimate& estimate) {
    fields("value", estimate.value)("error", estimate.error);
}

void describe(Fields& fields, Settings& settings) {
    fields("method", settings.method)("units", settings.units)("sources", settings.sources)(
        "strength", settings.strength);
    fields("seed", settings.seed)("restarts", settings.restarts)("start", settings.start)("t1", settings.t1)(
        "t2", settings.t2);
    fields("holdout", settings.holdout)("prune", settings.prune)("separate", settings.separate);
    fields("max_iterations", settings.maxIterations)("threads", settings.threads)("standardise",
                                                                                  settings.standardise);
    if (fields.isReading()) {
        Fields::require(std::ranges::all_of(settingSpecs(),
                                            [&](const SettingSpec& spec) { return spec.allows(settings); }),
                        "settings");
        settings.threads = std::min(settings.threads, processorCount()); // it may come from a larger machine
    }
}

void describe(Fields& fields, Attempt::Limit& limit) {
    fields("allowance", limit.allowance)("last_iteration", limit.lastIteration)("was_hit", limit.wasHit);
}

void describeState(Fields& fields, Run::State& state, const Table& table) {
    fields("settings", state.settings);
    fields.shared("dataset", state.data, [&](Fields& inner) {
        const auto data =
            inner.isReading() ? std::make_shared<Dataset>() : std::const_pointer_cast<Dataset>(state.data);
        describeDataset(inner, *data, table);
        state.data = data;
    });
    std::vector<Outcome> outcomes = state.outcomes.all();
    double margin = state.outcomes.margin();
    std::optional<GapFilling> average = state.outcomes.closedAverage();
    double seconds = state.spent.count();
    fields("origins", state.origins)("departure", state.departure)("under_way", state.underWay);
    fields("begun", state.begun)("shown", state.shown)("outcomes", outcomes)("good_margin", margin);
    fields("comparison", state.comparison)("separated", state.separated)("stopped", state.wasStopped);
    fields("average_filling", average)("seconds", seconds);
    if (fields.isReading()) {
        const auto isAttempt = [&](Index index) { return index >= 0 && index < std::ssize(state.origins); };
        Fields::require(std::ranges::all_of(state.underWay, isAttempt) &&
                            std::ranges::all_of(outcomes, isAttempt, &Outcome::attempt),
                        "origins");
        state.outcomes = Outcomes(margin, std::move(average));
        std::ranges::for_each(outcomes, [&](Outcome& outcome) { state.outcomes.add(std::move(outcome)); });
        state.spent = Run::Duration(seconds);
    }
}

} // namespace prunescope
