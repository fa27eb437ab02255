#include "app/cli/commands.h"
#include "core/table/curation.h"
#include "core/table/dataset.h"
#include "core/table/formats/table_reader.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <array>

namespace prunescope::cli {
namespace {

QJsonObject describe(const Column& column) {

    const Statistics statistics = statisticsOf(column.numbers);
    const auto ifNumeric = [&](double value) {
        return statistics.count > 0 ? QJsonValue(value) : QJsonValue();
    };
    return {{"name", column.name},
            {"role", nameOf(column.role)},
            {"reason", column.reason},
            {"missing", static_cast<qint64>(column.missingCount())},
            {"mean", ifNumeric(statistics.mean)},
            {"sd", ifNumeric(statistics.sd)},
            {"skewed", column.role == Role::Used && isSkewed(column)},
            {"near_copy_of", column.nearCopyOf.isEmpty() ? QJsonValue() : column.nearCopyOf}};
}

} // namespace

ExitStatus inspect(const Input& input) {
    const Table table = readTable(input.path, input.options, Meter("reading").progress());
    QJsonArray columns;
    for (const Column& column : table.columns) {
        columns.append(describe(column));
    }
    QJsonArray extremes;
    for (const auto& [row, place, distance] : table.extremes) {
        const Column& column = table.columns[place];
        extremes.append(QJsonObject{{"row", static_cast<qint64>(table.rowNumber(row))},
                                    {"column", column.name},
                                    {"value", column.numbers[row]}});
    }
    const QJsonObject report{{"rows", static_cast<qint64>(table.rows)},
                             {"notes", QJsonArray::fromStringList(table.notes)},
                             {"columns", columns},
                             {"extremes", extremes}};
    print(QJsonDocument(report).toJson().toStdString());
    // After the report, which is what explains a refusal.
    requireTrainable(table);
    return ExitStatus::Done;
}

} // namespace prunescope::cli
