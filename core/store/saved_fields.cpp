#include "core/store/saved_fields.h"

#include "core/store/run_fields.h"

#include <cstring>

// What a saved run holds of the table and the window. Enumerations are saved by number, so new values go at
// their ends.
namespace prunescope {

// These are found by their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static void describe(Fields& fields, Dialect& dialect) {
    fields("sheet", dialect.sheet)("encoding", dialect.encoding)("separator", dialect.separator)(
        "decimal", dialect.decimal);
    fields("header_line", dialect.headerLine)("transpose", dialect.transpose)("missing", dialect.missing);
}

static void describe(Fields& fields, Choices& choices) {
    fields("columns", choices.columns)("use", choices.use)("label", choices.label)("ignore", choices.ignore)(
        "log", choices.log);
    fields("drop_rows", choices.dropRows)("image", choices.image)("keep_codes", choices.keepCodes);
}

static void describe(Fields& fields, Extreme& extreme) {
    fields("row", extreme.row)("column", extreme.column)("distance", extreme.distance);
}

static void describe(Fields& fields, ImageSize& size) {
    fields("width", size.width)("height", size.height);
}

static void describe(Fields& fields, HoldoutScore& score) {
    fields("error", score.error)("linear_error", score.linearError)("cells", score.cells);
}

static void describe(Fields& fields, RunSummary& run) {
    fields("table", run.table)("try", run.tryText)("settings", run.settings)("data_key",
                                                                             run.dataKey)("rows", run.rows);
    fields("columns", run.columns)("stop", run.stop)("units_offered", run.unitsOffered)(
        "sources", run.sources)("cost", run.cost);
    fields("error", run.error)("holdout", run.holdout)("costs", run.costs)("units", run.units);
    Fields::require(!run.costs.empty() && run.costs.size() == run.units.size(), "compared");
}

static void describe(Fields& fields, Sweep::Point& point) {
    fields("offered", point.offered)("in_use", point.inUse)("cost", point.cost);
}
// NOLINTEND(misc-use-anonymous-namespace)

namespace {

/// Most columns have the same numbers before and after the choices, so those are stored once.
void describeColumn(Fields& fields, Column& column, const Column* asRead) {
    bool repeats =
        asRead != nullptr && column.isNumeric() && asRead->numbers.size() == column.numbers.size() &&
        std::memcmp(asRead->numbers.data(), column.numbers.data(), column.numbers.size() * sizeof(double)) ==
            0;
    fields("name", column.name)("role", column.role)("reason", column.reason)("texts", column.texts)(
        "log_shift", column.logShift);
    fields("near_copy_of", column.nearCopyOf)("is_time", column.isTime)("is_pixel", column.isPixel)(
        "numbers_as_read", repeats);
    if (!repeats || asRead == nullptr) {
        fields("numbers", column.numbers);
    } else if (fields.isReading()) {
        column.numbers = asRead->numbers;
    }
}

void describeTable(Fields& fields, Table& table, const Table* asRead) {
    fields("name", table.name)("rows", table.rows)("notes", table.notes)("dialect",
                                                                         table.dialect)("lines", table.lines);
    fields("row_numbers", table.rowNumbers)("extremes", table.extremes)("true_sources", table.trueSources);
    fields("codes", table.codes)("image", table.image);
    fields.groups("columns", std::ssize(table.columns), [&](Fields& inner, Index k) {
        Column& column = inner.isReading() ? table.columns.emplace_back() : table.columns[k];
        describeColumn(inner, column,
                       asRead != nullptr && k < std::ssize(asRead->columns) ? &asRead->columns[k] : nullptr);
        const auto fits = [&](Index count) { return count == 0 || count == table.rows; };
        Fields::require(fits(std::ssize(column.numbers)) && fits(column.texts.size()) &&
                            (column.isNumeric() || column.role != Role::Used),
                        "columns");
    });
}

void describeTable(Fields& fields, const char* name, std::shared_ptr<const Table>& table,
                   const Table* asRead) {
    const auto own = fields.isReading() ? std::make_shared<Table>() : std::const_pointer_cast<Table>(table);
    fields.group(name, [&](Fields& inner) { describeTable(inner, *own, asRead); });
    if (fields.isReading()) {
        table = own;
    }
}

} // namespace

void describe(Fields& fields, SavedData& data) {
    fields("dialect", data.options.dialect)("choices", data.options.choices)("is_from_file", data.isFromFile)(
        "look_for", data.lookFor);
    describeTable(fields, "cells", data.cells, nullptr);
    describeTable(fields, "table", data.table, data.cells.get());
}

void describe(Fields& fields, SavedView& view) {
    Selection& picked = view.selection;
    fields("run", view.run)("iteration", view.iteration)("page", view.page)("marked_rows", view.markedRows)(
        "compared", view.compared);
    fields("names", view.names)("tries_made", view.triesMade);
    fields("unit", picked.unit)("source", picked.source)("row", picked.row)("column", picked.column);
    fields.group("sweep", [&sweep = view.sweep](Fields& inner) {
        inner("part", sweep.part)("offers", sweep.offers)("points", sweep.points)("cells", sweep.cells);
    });
}

} // namespace prunescope
