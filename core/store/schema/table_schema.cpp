#include "core/store/schema/table_schema.h"

#include "core/store/number_codes.h"

namespace prunescope {

// These are found by their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static auto namesOf(Role /*any*/) {
    return std::to_array<Named<Role>>(
        {{Role::Used, "used"}, {Role::Label, "label"}, {Role::Ignored, "ignored"}});
}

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

static void describe(Fields& fields, ColumnScale& column) {
    fields("name", column.name)("offset", column.offset)("scale", column.scale)("step", column.step);
    fields("log_shift", column.logShift);
}
// NOLINTEND(misc-use-anonymous-namespace)

namespace {

/// The cells of a column as it was read, in the rows that the table has kept.
Column keptOf(const Column& asRead, const Table& table) {
    if (table.rowNumbers.empty()) {
        return asRead;
    }
    Column kept;
    for (const int number : table.rowNumbers) {
        if (number > 0 && number <= std::ssize(asRead.numbers)) {
            kept.numbers.push_back(asRead.numbers[number - 1]);
        }
        if (number > 0 && number <= asRead.texts.size()) {
            kept.texts.add(asRead.texts[number - 1]);
        }
    }
    return kept;
}

/// The rows in which a number that was read has been made a gap. Nothing if they differ in any other way.
std::optional<std::vector<int>> blankedRows(const std::vector<double>& numbers,
                                            const std::vector<double>& asRead) {
    if (numbers.empty() || numbers.size() != asRead.size()) {
        return std::nullopt;
    }
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(numbers); ++row) {
        if (!std::isnan(numbers[row]) && numbers[row] != asRead[row]) {
            return std::nullopt;
        }
        if (std::isnan(numbers[row]) != std::isnan(asRead[row])) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// The choices leave most cells as they were read, so those are stored once.
void describeColumn(Fields& fields, Column& column, Column asRead) {
    fields("name", column.name)("role", column.role)("reason", column.reason)("log_shift", column.logShift);
    fields("near_copy_of", column.nearCopyOf)("is_time", column.isTime)("is_pixel", column.isPixel);

    bool hasTextsAsRead = column.texts == asRead.texts;
    std::optional<std::vector<int>> blanked = blankedRows(column.numbers, asRead.numbers);
    fields("texts_as_read", hasTextsAsRead)("numbers_as_read_but", blanked);
    if (!hasTextsAsRead) {
        fields("texts", column.texts);
    } else if (fields.isReading()) {
        column.texts = std::move(asRead.texts);
    }
    if (!blanked) {
        fields("numbers", column.numbers);
    } else if (fields.isReading()) {
        column.numbers = std::move(asRead.numbers);
        for (const int row : *blanked) {
            Fields::require(row >= 0 && row < std::ssize(column.numbers), "numbers_as_read_but");
            column.numbers[row] = NAN;
        }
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
                       asRead != nullptr && k < std::ssize(asRead->columns)
                           ? keptOf(asRead->columns[k], table)
                           : Column());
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

void describeDataset(Fields& fields, Dataset& data, const Table& table) {
    const auto describePlaces = [&](const char* name, std::vector<Index>& places, Index count) {
        Bytes bytes = packedSeries(std::vector<double>(places.begin(), places.end()));
        fields(name, bytes);
        if (fields.isReading()) {
            for (const double place : unpackedSeries(bytes)) {
                Fields::require(place >= 0 && place < static_cast<double>(count), name);
                places.push_back(static_cast<Index>(place));
            }
        }
    };
    std::vector<Index> shown = data.shown.list();
    fields("columns", data.columns);
    describePlaces("held_out", data.heldOut, table.rows * std::ssize(data.columns));
    describePlaces("shown_rows", shown, table.rows);
    describePlaces("sample_rows", data.sample, table.rows);
    if (fields.isReading()) {
        Fields::require(data.columns.size() == table.withRole(Role::Used).size() && !shown.empty() &&
                            std::ranges::is_sorted(data.heldOut),
                        "dataset");
        data.rows = table.rows;
        data.shown = RowSample(table.rows, std::move(shown));
        fillValues(data, table);
    }
}

} // namespace prunescope
