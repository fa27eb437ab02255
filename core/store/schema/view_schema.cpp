#include "core/store/schema/view_schema.h"

#include "core/store/number_codes.h"
#include "core/store/schema/run_schema.h"

namespace prunescope {

// These are found by their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static auto namesOf(Part /*any*/) {
    return std::to_array<Named<Part>>(
        {{Part::Unit, "unit"}, {Part::Source, "source"}, {Part::Column, "column"}});
}

static auto namesOf(StopReason /*any*/) {
    using enum StopReason;
    return std::to_array<Named<StopReason>>(
        {{Converged, "converged"}, {IterationLimit, "iteration-limit"}, {Interrupted, "interrupted"}});
}

static auto namesOf(PageId /*any*/) {
    using enum PageId;
    return std::to_array<Named<PageId>>({{Plots, "plots"},
                                         {Units, "units"},
                                         {Weights, "weights"},
                                         {Network, "network"},
                                         {Sources, "sources"},
                                         {Fit, "fit"},
                                         {Compare, "compare"}});
}

static void describe(Fields& fields, HoldoutScore& score) {
    fields("error", score.error)("linear_error", score.linearError)("cells", score.cells)("factors",
                                                                                          score.factors);
}

static void describe(Fields& fields, Sweep::Point& point) {
    fields("offered", point.offered)("in_use", point.inUse)("cost", point.cost);
}

static void describe(Fields& fields, MapColour& colour) {
    fields("column", colour.column);
}
// NOLINTEND(misc-use-anonymous-namespace)

void describe(Fields& fields, SavedView& view) {
    Selection& picked = view.selection;
    fields("run", view.run)("iteration", view.iteration)("page", view.page)("marked_rows", view.markedRows);
    fields("names", view.names)("tries_made", view.triesMade)("map_colour", view.mapColour);
    fields("unit", picked.unit)("source", picked.source)("row", picked.row)("column", picked.column);
    fields.group("sweep", [&sweep = view.sweep](Fields& inner) {
        inner("part", sweep.part)("offers", sweep.offers)("points", sweep.points)("cells", sweep.cells);
    });
}

void describeCompared(Fields& fields, std::vector<RunSummary>& compared, int digits) {
    fields.groups("compared", std::ssize(compared), [&](Fields& inner, Index i) {
        RunSummary& run = inner.isReading() ? compared.emplace_back() : compared[i];
        inner("table", run.table)("try", run.tryText)("settings", run.settings)("data_key", run.dataKey);
        inner("rows", run.rows)("columns", run.columns)("stop", run.stop)("units_offered", run.unitsOffered);
        inner("sources", run.sources)("cost", run.cost)("error", run.error)("holdout", run.holdout);

        std::vector<double> costs = run.costs;
        for (Index iteration = 0; iteration + 1 < std::ssize(costs); ++iteration) {
            costs[iteration] = truncated(costs[iteration], digits);
        }
        Bytes bytes = packedSeries(costs);
        inner("units", run.units)("costs", bytes);
        if (inner.isReading()) {
            run.costs = unpackedSeries(bytes);
            Fields::require(!run.costs.empty() && run.costs.size() == run.units.size(), "compared");
        }
    });
}

} // namespace prunescope
