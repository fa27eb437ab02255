#include "core/store/csv_exports.h"

#include "core/base/input_error.h"
#include "core/inspect/fate.h"
#include "core/table/csv_writer.h"

#include <QFileInfo>

#include <array>
#include <cmath>

namespace prunescope {
namespace {

/// Each row's number, these columns, and its sources. The frame must hold every row.
void writeWithSources(const Table& table, const std::vector<const Column*>& columns, const Frame& frame,
                      std::span<const Index> rows, const QString& path, const Progress& progress) {
    QStringList names{"row"};
    const bool hasSds = frame.record.spec().isBayesian;
    std::vector<const std::vector<double>*> numbers;
    for (const Index id : frame.idsInUse()) {
        const Index place = frame.placeOf(id);
        names << frame.sourceName(place).replace(' ', '_');
        numbers.push_back(&frame.sources[place].mean);
        if (hasSds) {
            names << names.back() + "_sd";
            numbers.push_back(&frame.sources[place].sd);
        }
    }
    // Scripts rely on our names, so a label that has one of them gives way.
    for (Index k = 0; k < std::ssize(columns); ++k) {
        QString name = columns[k]->name;
        while (names.contains(name)) {
            name += "_label";
        }
        names.insert(1 + k, name);
    }
    CsvWriter csv(path);
    for (const QString& name : names) {
        csv << name;
    }
    csv.endRow();
    for (Index done = 0; const Index row : rows) {
        progress.reach(done++, std::ssize(rows));
        csv << table.rowNumber(row);
        for (const Column* column : columns) {
            csv << column->text(row);
        }
        for (const std::vector<double>* column : numbers) {
            csv << (*column)[row];
        }
        csv.endRow();
    }
    csv.commit();
}

/// Takes the cost's parts and the strengths from a line of history.csv, if its cost shows it to be this
/// record's.
void restoreDigits(Record& record, const QByteArray& line) {
    constexpr Index firstPart = 3; // after the iteration, the cost and the units in use
    const QByteArrayList cells = line.trimmed().split(',');
    const Index parts = std::ssize(record.spec().costParts);
    if (cells.size() >= firstPart + parts + record.units() && cells[1].toDouble() == record.cost) {
        const auto numberIn = [](const QByteArray& cell) { return cell.toDouble(); };
        std::ranges::transform(std::span(cells).subspan(firstPart, parts), record.costParts.begin(),
                               numberIn);
        std::ranges::transform(std::span(cells).last(record.units()), record.unitStrength.begin(), numberIn);
    }
}

} // namespace

void writeSources(const Table& table, const Frame& frame, const QString& path, const Progress& progress) {
    writeWithSources(table, table.withRole(Role::Label), frame, RowSample(table.rows).list(), path, progress);
}

void writeScores(const Application& applied, const QString& path) {
    CsvWriter csv(path);
    csv << "row" << "score" << "unusual" << "worst_column" << "worst_column_2" << "worst_column_3";
    csv.endRow();
    for (Index row = 0; row < applied.table.rows; ++row) {
        csv << applied.table.rowNumber(row) << applied.scores[row] << Index{applied.isUnusual(row) ? 1 : 0};
        for (Index rank = 0; rank < 3; ++rank) {
            csv << applied.worstColumns[row].value(rank);
        }
        csv.endRow();
    }
    csv.commit();
}

void writeFilled(const Run& run, const QString& path, const QString& sdPath, const Progress& progress) {
    const GapFilling gaps = run.filling(progress.stop);
    Table filled = run.table();
    Table sds{.name = {}, .rows = filled.rows};
    std::size_t gap = 0;
    for (Column& column : filled.columns) {
        if (column.role != Role::Used) {
            continue;
        }
        const ColumnScale& scale = run.scales()[sds.columns.size()];
        Column& sd = sds.columns.emplace_back(
            Column{.name = column.name, .numbers = std::vector<double>(filled.rows)});
        for (Index row = 0; row < filled.rows; ++row) {
            if (std::isnan(column.numbers[row])) {
                const Estimate cell = scale.restored({gaps.mean[gap], std::sqrt(gaps.variance[gap])});
                column.numbers[row] = cell.value;
                sd.numbers[row] = cell.error;
                ++gap;
            }
        }
    }
    writeTable(filled, path, progress.part(0, 0.7));
    writeTable(sds, sdPath, progress.part(0.7, 1));
}

void writeUnits(const Run& run, const Frame& frame, const QString& path) {
    CsvWriter csv(path);
    csv << "unit" << "in_use" << frame.record.spec().strengthKey << "off_at_iteration" << "how" << "share"
        << "why";
    csv.endRow();
    for (Index unit = 0; unit < frame.record.units(); ++unit) {
        csv << unit + 1 << Index{frame.record.unitInUse[unit] ? 1 : 0} << frame.record.unitStrength[unit];
        const auto off = run.history().all().wentOff(unit);
        if (off) {
            constexpr std::array how{"faded", "removed", "held-off"}; // in the order of Event::Kind
            csv << Index{off->iteration} << how.at(static_cast<std::size_t>(off->kind));
        } else {
            csv << "" << "";
        }
        csv << double{frame.record.unitShare[unit]}
            << (off && !run.archive().moments().empty() ? fateOf(*off, run.archive(), frame).text()
                                                        : QString());
        csv.endRow();
    }
    csv.commit();
}

void writeIterations(const Run& run, const Frame& frame, const QString& path, const QString& earlier) {
    QFile before(earlier);
    const bool hasEarlier =
        QFileInfo(earlier).isFile() && before.open(QIODevice::ReadOnly) && !before.readLine().isEmpty();
    CsvWriter csv(path);
    const MethodSpec& method = frame.record.spec();
    csv << "iteration" << "cost" << "units_alive";
    for (const char* part : method.costParts) {
        csv << "cost_" + QString(part).toLower();
    }
    if (!method.isAutoencoder) {
        csv << "sources_alive" << "removed_unit" << "removed_source";
    }
    for (Index unit = 1; unit <= frame.record.units(); ++unit) {
        csv << method.strengthKey + QString("_%1").arg(unit);
    }
    csv.endRow();
    for (Record record : run.history().records()) {
        if (hasEarlier) {
            restoreDigits(record, before.readLine());
        }
        csv << Index{record.iteration} << record.cost << record.unitsInUse();
        for (const double part : std::span(record.costParts).first(method.costParts.size())) {
            csv << part;
        }
        if (!method.isAutoencoder) {
            const Index source = record.removedSource.value_or(-1);
            csv << record.sourcesInUse() << record.removedUnit.value_or(-1) + 1
                << (source >= 0 ? frame.placeOf(source) + 1 : 0);
        }
        for (const double strength : record.unitStrength) {
            csv << strength;
        }
        for (Index unborn = record.units(); unborn < frame.record.units(); ++unborn) {
            csv << "";
        }
        csv.endRow();
    }
    csv.commit();
}

void exportRows(const Table& table, const Frame& frame, std::span<const Index> rows, const QString& path,
                const Progress& progress) {
    if (!frame.rows.isWhole()) {
        throw InputError("This view holds the sources of only some rows. Stop the run or let it end, and "
                         "export from its last view.");
    }
    std::vector<const Column*> columns;
    std::ranges::transform(table.columns, std::back_inserter(columns),
                           [](const Column& column) { return &column; });
    writeWithSources(table, columns, frame, rows, path, progress);
}

} // namespace prunescope
