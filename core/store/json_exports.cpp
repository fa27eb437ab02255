#include "core/store/json_exports.h"

#include "core/analyse/mapping.h"
#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "core/model/eigen_lists.h"
#include "core/table/csv_writer.h"

#include <QJsonDocument>

namespace prunescope {
namespace {

void writeJson(const QJsonObject& object, QJsonDocument::JsonFormat format, const QString& path) {
    writeWhole(QJsonDocument(object).toJson(format), path);
}

QString stopText(StopReason reason) {
    constexpr std::array texts{"converged", "iteration-limit", "interrupted"};
    return texts.at(static_cast<std::size_t>(reason));
}

QJsonArray rangeJson(CountRange range) {
    return {static_cast<qint64>(range.fewest), static_cast<qint64>(range.most)};
}

QJsonArray outcomesJson(const Run& run) {
    QJsonArray list;
    for (const Outcome& outcome : run.outcomes().all()) {
        const Origin origin = run.origins()[outcome.attempt];
        QJsonObject entry{{"restart", origin.restart + 1},
                          {"units_alive", static_cast<qint64>(outcome.units)}};
        if (specOf(run.settings().method).isBayesian) {
            entry["start"] = origin.fromNeighbourGraph ? "graph" : "pca";
            entry["sampled_cost"] = outcome.cost.value;
            entry["sampled_cost_error"] = outcome.cost.error;
            entry["sources_alive"] = static_cast<qint64>(outcome.sources);
        } else {
            entry["cost"] = outcome.cost.value;
        }
        list.append(entry);
    }
    return list;
}

QJsonArray columnsJson(const Run& run) {
    QJsonArray columns;
    for (const auto& [name, offset, scale, step, logShift] : run.scales()) {
        QJsonObject column{{"name", name}, {"offset", offset}, {"scale", scale}, {"step", step}};
        if (logShift) {
            column["log_shift"] = *logShift;
        }
        columns.append(column);
    }
    return columns;
}

} // namespace

void writeSummary(const Run& run, const Frame& frame, const QString& path) {
    QJsonObject settings;
    for (const SettingSpec& spec : settingSpecs()) {
        if (spec.appliesTo(run.settings().method)) {
            settings[toText(spec.flag).replace('-', '_')] = spec.valueIn(run.settings());
        }
    }
    QStringList notes = run.table().notes;
    if (const QString advice = verdictOn(frame).advice; !advice.isEmpty()) {
        notes << advice;
    }
    if (!run.tryText().isEmpty()) {
        notes << "These results are of a try: " + run.tryText() + '.';
    }
    QJsonObject noise;
    for (std::size_t k = 0; k < frame.noise.size(); ++k) {
        noise[run.scales()[k].name] = frame.noise[k];
    }
    QJsonObject summary = run.trainer().summary();
    summary["method"] = toText(nameOf(run.settings().method));
    summary["rows"] = static_cast<qint64>(run.table().rows);
    summary["iterations"] = frame.record.iteration;
    summary["seconds"] = run.seconds();
    summary["stop"] = stopText(frame.stop.value_or(StopReason::Interrupted));
    summary["cost"] = frame.record.cost;
    summary["units_total"] = static_cast<qint64>(frame.record.units());
    summary["units_alive"] = static_cast<qint64>(frame.record.unitsInUse());
    if (frame.agreement) {
        summary["units_range"] = rangeJson(frame.agreement->units);
    }
    if (frame.agreement && !frame.record.spec().isAutoencoder) {
        summary["sources_range"] = rangeJson(frame.agreement->sources);
    }
    if (const auto start = run.history().all().separationStart()) {
        summary["separation_start"] = *start;
    }
    if (!run.outcomes().all().empty()) {
        summary["runs"] = outcomesJson(run);
    }
    if (const auto score = run.holdoutScore()) {
        summary["holdout_rmse"] = score->error;
        summary["holdout_linear_rmse"] = score->linearError;
        summary["holdout_cells"] = static_cast<qint64>(score->cells);
    }
    summary["noise"] = noise;
    summary["settings"] = settings;
    summary["notes"] = QJsonArray::fromStringList(notes);
    writeJson(summary, QJsonDocument::Indented, path);
}

void writeModel(const Run& run, const Frame& frame, const QString& path) {
    std::vector<Index> sourceOrder;
    std::ranges::transform(frame.sources, std::back_inserter(sourceOrder), &SourceEstimate::id);
    QJsonArray alive;
    for (const bool inUse : frame.record.unitInUse) {
        alive.append(inUse);
    }
    QJsonObject model = run.trainer().model(sourceOrder);
    model["format"] = 1;
    model["method"] = toText(nameOf(run.settings().method));
    model["alive"] = alive;
    model["columns"] = columnsJson(run);
    writeJson(model, QJsonDocument::Compact, path);
}

void writeNetwork(const Run& run, const Frame& frame, const QString& path) {
    const Mapping network = Mapping::pruned(frame);
    QJsonArray units;
    for (const Index unit : frame.record.liveUnits()) {
        units.append(static_cast<int>(unit + 1));
    }
    QJsonArray inputs;
    for (Index i = 0; i < network.in.rows(); ++i) {
        inputs.append(network.isAutoencoder
                          ? run.scales()[i].name
                          : frame.sourceName(frame.placeOf(frame.idsInUse()[i])).replace(' ', '_'));
    }
    writeJson({{"format", 1},
               {"method", toText(nameOf(run.settings().method))},
               {"activation", frame.record.spec().curve.name},
               {"inputs", inputs},
               {"units", units},
               {"columns", columnsJson(run)},
               {"hidden_weights", toRows(network.in.transpose())},
               {"hidden_bias", toList(network.bias)},
               {"output_weights", toRows(network.out.transpose())},
               {"output_bias", toList(network.columnBias)}},
              QJsonDocument::Compact, path);
}

} // namespace prunescope
