#include "app/cli/commands.h"
#include "core/table/dataset.h"
#include "core/table/table_reader.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <array>
#include <iostream>

namespace prunescope::cli {
namespace {

QJsonObject describe(const Column& column) {
    constexpr std::array roles{"used", "label", "ignored"};
    const Statistics statistics = statisticsOf(column.numbers);
    const auto ifNumeric = [&](double value) {
        return statistics.count > 0 ? QJsonValue(value) : QJsonValue();
    };
    return {{"name", column.name},
            {"role", roles.at(static_cast<std::size_t>(column.role))},
            {"reason", column.reason},
            {"missing", static_cast<qint64>(column.missingCount())},
            {"mean", ifNumeric(statistics.mean)},
            {"sd", ifNumeric(statistics.sd)}};
}

} // namespace

ExitStatus inspect(const Input& input) {
    const Table table = readTable(input.path, input.options);
    QJsonArray columns;
    for (const Column& column : table.columns) {
        columns.append(describe(column));
    }
    const QJsonObject report{{"rows", static_cast<qint64>(table.rows)},
                             {"notes", QJsonArray::fromStringList(table.notes)},
                             {"columns", columns}};
    std::cout << QJsonDocument(report).toJson().toStdString() << std::flush;
    // After the report, which is what explains a refusal.
    requireTrainable(table);
    return ExitStatus::Done;
}

} // namespace prunescope::cli
