#include "core/store/exports.h"

#include "core/base/input_error.h"
#include "core/inspect/fate.h"
#include "core/store/json_exports.h"
#include "core/table/csv_writer.h"

#include <QDir>

#include <array>
#include <cmath>
#include <numeric>

namespace prunescope {
namespace {

constexpr auto sourcesName = "sources.csv";
constexpr auto reconstructionName = "reconstruction.csv";
constexpr auto scoresName = "scores.csv";
constexpr auto filledName = "filled.csv";
constexpr auto filledSdName = "filled_sd.csv";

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

void writeSources(const Table& table, const Frame& frame, const QString& path, const Progress& progress) {
    std::vector<Index> rows(table.rows);
    std::iota(rows.begin(), rows.end(), 0);
    writeWithSources(table, table.withRole(Role::Label), frame, rows, path, progress);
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

/// The input with its gaps filled, and beside it the standard deviation of each filled cell.
void writeFilled(const Run& run, const QDir& folder, const Progress& progress) {
    const GapFilling gaps = run.filling(progress.stop);
    if (gaps.mean.empty()) { // any that are there belong to other results
        QFile::remove(folder.filePath(filledName));
        QFile::remove(folder.filePath(filledSdName));
        return;
    }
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
    writeTable(filled, folder.filePath(filledName), progress.part(0, 0.7));
    writeTable(sds, folder.filePath(filledSdName), progress.part(0.7, 1));
}

void writeUnits(const Run& run, const Frame& frame, const QString& path) {
    CsvWriter csv(path);
    csv << "unit" << "in_use" << frame.record.spec().strengthKey << "off_at_iteration" << "how" << "share"
        << "why";
    csv.endRow();
    const Frame shown = run.frame(); // in the same rows as the moments that it is compared with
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
            << (off && !run.archive().moments().empty() ? fateOf(*off, run.archive(), shown).text()
                                                        : QString());
        csv.endRow();
    }
    csv.commit();
}

void writeHistory(const Run& run, const Frame& frame, const QString& path) {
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
    for (const Record& record : run.history().records()) {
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

void writeRunSources(const Run& run, const Frame& frame, const QString& path, const Progress& progress) {
    writeSources(run.table(), frame, path, progress);
}

void writeReconstruction(const Run& run, const Frame& /*frame*/, const QString& path,
                         const Progress& progress) {
    writeTable(restoredTable(run.trainer().reconstruction(), run.scales()), path, progress);
}

/// For a file that is written in one go.
template <auto Write>
void atOnce(const Run& run, const Frame& frame, const QString& path, const Progress& progress) {
    progress.reach(0);
    Write(run, frame, path);
}

struct Export {
    const char* name;
    void (*write)(const Run&, const Frame&, const QString& path, const Progress&);
    double doneBy; ///< the share of the time that has usually passed once it is written
};

// The summary comes last, so that a script may take it as the sign that the rest is there.
constexpr std::array exports{
    Export{sourcesName, writeRunSources, 0.3},      Export{reconstructionName, writeReconstruction, 0.6},
    Export{"units.csv", atOnce<writeUnits>, 0.6},   Export{"history.csv", atOnce<writeHistory>, 0.65},
    Export{"model.json", atOnce<writeModel>, 0.85}, Export{"network.json", atOnce<writeNetwork>, 0.85},
    Export{"summary.json", atOnce<writeSummary>, 1}};

} // namespace

QStringList exportedFiles() {
    QStringList names{runFileName, filledName, filledSdName};
    for (const Export& file : exports) {
        names << file.name;
    }
    return names;
}

QStringList appliedFiles() {
    return {sourcesName, reconstructionName, filledName, scoresName};
}

void exportRows(const Table& table, const Frame& frame, std::span<const Index> rows, const QString& path,
                const Progress& progress) {
    if (frame.rowStep > 1) {
        throw InputError("This view holds the sources of only some rows. Stop the run or let it end, and "
                         "export from its last view.");
    }
    std::vector<const Column*> columns;
    std::ranges::transform(table.columns, std::back_inserter(columns),
                           [](const Column& column) { return &column; });
    writeWithSources(table, columns, frame, rows, path, progress);
}

void exportRun(const Run& run, const QString& folder, const Progress& progress) {
    const QDir place(folder);
    const Frame frame = run.frameForFiles(run.table().rows, progress.stop);
    // It is the sign that the rest is there, and of these results.
    QFile::remove(place.filePath(exports.back().name));
    double done = 0.15;
    writeFilled(run, place, progress.part(0, done));
    for (const auto& [name, write, doneBy] : exports) {
        write(run, frame, place.filePath(name), progress.part(std::exchange(done, doneBy), doneBy));
    }
}

void exportResults(const Saving& saving, const QString& folder, const Progress& progress) {
    // First, since all else can be made from it.
    writeRunFile(saving, QDir(folder).filePath(runFileName), progress.part(0, 0.3));
    saving.runs[saving.view.run]([&](const Run& run) { exportRun(run, folder, progress.part(0.3, 1)); });
}

void exportApplication(const Application& applied, const QString& folder, const Progress& progress) {
    const QDir place(folder);
    writeSources(applied.table, applied.frame, place.filePath(sourcesName), progress.part(0, 0.2));
    writeTable(applied.reconstruction, place.filePath(reconstructionName), progress.part(0.2, 0.6));
    writeTable(applied.filled(), place.filePath(filledName), progress.part(0.6, 0.95));
    writeScores(applied, place.filePath(scoresName));
}

} // namespace prunescope
