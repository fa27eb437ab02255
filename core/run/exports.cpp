#include "core/run/exports.h"

#include "core/base/text.h"
#include "core/run/verdict.h"
#include "core/table/csv_writer.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <array>

namespace prunescope {
namespace {

void writeJson(const QJsonObject& object, QJsonDocument::JsonFormat format, const QString& path) {
    OutputFile file(path);
    file.write(QJsonDocument(object).toJson(format));
    file.commit();
}

QString stopText(StopReason reason) {
    constexpr std::array texts{"converged", "iteration-limit", "interrupted"};
    return texts.at(static_cast<std::size_t>(reason));
}

void writeSummary(const Run& run, const Frame& frame, const QString& path) {
    QJsonObject settings;
    for (const SettingSpec& spec : settingSpecs()) {
        const auto* number = std::get_if<SettingSpec::Number>(&spec.field);
        settings[toText(spec.flag).replace('-', '_')] =
            number ? QJsonValue(run.settings().*number->member)
                   : QJsonValue(run.settings().*std::get<SettingSpec::Switch>(spec.field));
    }
    QStringList notes = run.table().notes;
    if (const QString advice = verdictOn(frame).advice; !advice.isEmpty()) {
        notes << advice;
    }
    QJsonObject noise;
    for (std::size_t k = 0; k < frame.noise.size(); ++k) {
        noise[run.scales()[k].name] = frame.noise[k];
    }
    QJsonObject summary = run.trainer().summary();
    summary["rows"] = static_cast<qint64>(run.table().rows);
    summary["iterations"] = frame.record.iteration;
    summary["seconds"] = run.seconds();
    summary["stop"] = stopText(frame.stop.value_or(StopReason::Interrupted));
    summary["cost"] = frame.record.cost;
    summary["units_total"] = run.settings().units;
    summary["units_alive"] = static_cast<qint64>(frame.record.unitsInUse());
    summary["noise"] = noise;
    summary["settings"] = settings;
    summary["notes"] = QJsonArray::fromStringList(notes);
    writeJson(summary, QJsonDocument::Indented, path);
}

void writeSources(const Run& run, const Frame& frame, const QString& path) {
    const auto labels = run.table().withRole(Role::Label);
    const Index inUse = frame.record.sourcesInUse();
    QStringList names{"row"};
    for (Index i = 1; i <= inUse; ++i) {
        names << QString("source_%1").arg(i) << QString("source_%1_sd").arg(i);
    }
    // Scripts rely on our names, so a label that has one of them gives way.
    for (Index k = 0; k < std::ssize(labels); ++k) {
        QString name = labels[k]->name;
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
    for (Index row = 0; row < run.table().rows; ++row) {
        csv << row + 1;
        for (const Column* label : labels) {
            csv << label->text(row);
        }
        for (const SourceEstimate& source : frame.sources) {
            if (source.inUse) {
                csv << source.mean[row] << source.sd[row];
            }
        }
        csv.endRow();
    }
    csv.commit();
}

void writeReconstruction(const Run& run, const Frame& /*frame*/, const QString& path) {
    const std::vector<double> cells = run.trainer().reconstruction();
    Table table{.name = {}, .rows = run.table().rows};
    auto cell = cells.begin();
    for (const ColumnScale& scale : run.scales()) {
        Column& column = table.columns.emplace_back(Column{scale.name});
        column.numbers.resize(table.rows);
        std::ranges::generate(column.numbers, [&] { return scale.offset + scale.scale * *cell++; });
    }
    writeNumbers(table, path);
}

void writeUnits(const Run& run, const Frame& frame, const QString& path) {
    CsvWriter csv(path);
    csv << "unit" << "in_use" << "b_variance" << "off_at_iteration";
    csv.endRow();
    for (Index unit = 0; unit < run.settings().units; ++unit) {
        const auto off = run.history().offSince(unit);
        csv << unit + 1 << Index{frame.record.unitInUse[unit] ? 1 : 0} << frame.record.unitStrength[unit]
            << (off ? QString::number(*off) : QString());
        csv.endRow();
    }
    csv.commit();
}

void writeHistory(const Run& run, const Frame& /*frame*/, const QString& path) {
    CsvWriter csv(path);
    csv << "iteration" << "cost" << "units_alive" << "sources_alive";
    for (int unit = 1; unit <= run.settings().units; ++unit) {
        csv << QString("b_variance_%1").arg(unit);
    }
    csv.endRow();
    for (const Record& record : run.history().records()) {
        csv << Index{record.iteration} << record.cost << record.unitsInUse() << record.sourcesInUse();
        for (const double strength : record.unitStrength) {
            csv << strength;
        }
        csv.endRow();
    }
    csv.commit();
}

void writeModel(const Run& run, const Frame& frame, const QString& path) {
    std::vector<Index> sourceOrder;
    std::ranges::transform(frame.sources, std::back_inserter(sourceOrder), &SourceEstimate::id);
    QJsonArray alive;
    for (const bool inUse : frame.record.unitInUse) {
        alive.append(inUse);
    }
    QJsonArray columns;
    for (const auto& [name, offset, scale, step] : run.scales()) {
        columns.append(QJsonObject{{"name", name}, {"offset", offset}, {"scale", scale}, {"step", step}});
    }
    QJsonObject model = run.trainer().model(sourceOrder);
    model["format"] = 1;
    model["alive"] = alive;
    model["columns"] = columns;
    writeJson(model, QJsonDocument::Compact, path);
}

struct Export {
    const char* name;
    void (*write)(const Run&, const Frame&, const QString& path);
};

// The summary comes last, so that a script may take it as the sign that the rest is there.
constexpr std::array exports{
    Export{"sources.csv", writeSources}, Export{"reconstruction.csv", writeReconstruction},
    Export{"units.csv", writeUnits},     Export{"history.csv", writeHistory},
    Export{"model.json", writeModel},    Export{"summary.json", writeSummary}};

} // namespace

QStringList exportedFiles() {
    QStringList names;
    for (const Export& file : exports) {
        names << file.name;
    }
    return names;
}

void exportRun(const Run& run, const QString& folder) {
    const Frame frame = run.frame(run.table().rows);
    for (const Export& file : exports) {
        file.write(run, frame, QDir(folder).filePath(file.name));
    }
}

} // namespace prunescope
