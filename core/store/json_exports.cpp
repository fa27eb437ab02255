#include "core/store/json_exports.h"

#include "core/analyse/mapping.h"
#include "core/analyse/verdict.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/model/eigen_lists.h"

#include <QJsonDocument>

namespace prunescope {
namespace {

QByteArray compactText(const auto& json) {
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

void writeRows(const Eigen::ArrayXXd& matrix, OutputFile& file, const Progress& progress) {
    constexpr Index sliceRows = 1024;
    for (Index first = 0; first < matrix.rows(); first += sliceRows) {
        progress.reach(first, matrix.rows());
        QByteArray text =
            compactText(toRows(matrix.middleRows(first, std::min(sliceRows, matrix.rows() - first))));
        text.front() = first == 0 ? '[' : ',';
        file.write(text.chopped(1));
    }
    file.write("]");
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
            entry["fair_cost"] = outcome.cost.value;
            entry["sampled_cost"] = outcome.cost.value + outcome.discount;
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

QJsonObject summaryOf(const Run& run, const Frame& frame) {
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
    for (const auto& [key, margin] :
         {std::pair{"source_kept_by", frame.margins.kept}, {"source_refused_by", frame.margins.refused}}) {
        if (margin && frame.stop == StopReason::Converged) {
            summary[key] = *margin;
        }
    }
    if (const auto start = run.history().all().separationStart()) {
        summary["separation_start"] = *start;
    }
    if (!run.outcomes().all().empty()) {
        summary["runs"] = outcomesJson(run);
    }
    summary["noise"] = noise;
    summary["settings"] = settings;
    summary["notes"] = QJsonArray::fromStringList(notes);
    return summary;
}

void addMeasurements(QJsonObject& summary, const Run& run, const std::stop_token& stop) {
    if (specOf(run.settings().method).isBayesian) {
        const Estimate sampled = run.trainer().measuredCost(stop);
        summary["sampled_cost"] = sampled.value;
        summary["sampled_cost_error"] = sampled.error;
    }
    if (const auto score = holdoutScoreOf(run, stop)) {
        summary["holdout_rmse"] = score->error;
        summary["holdout_linear_rmse"] = score->linearError;
        summary["holdout_linear_factors"] = static_cast<qint64>(score->factors);
        summary["holdout_cells"] = static_cast<qint64>(score->cells);
    }
}

void writeModel(const Run& run, const Frame& frame, const QString& path, const Progress& progress) {
    std::vector<Index> sourceOrder;
    std::ranges::transform(frame.sources, std::back_inserter(sourceOrder), &SourceEstimate::id);
    QJsonArray alive;
    for (const bool inUse : frame.record.unitInUse) {
        alive.append(inUse);
    }
    auto [model, matrices] = run.trainer().model(sourceOrder);
    model["format"] = 1;
    model["method"] = toText(nameOf(run.settings().method));
    model["alive"] = alive;
    model["columns"] = columnsJson(run);
    // A column may have any name, but the matrices come after the columns, so they are found from the end.
    const QByteArray placeholder = compactText(QJsonArray{ModelJson::placeholder}).mid(1).chopped(1);
    QByteArray text = compactText(model);
    QByteArrayList tails;
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const Index place = text.lastIndexOf(placeholder);
        tails.prepend(text.mid(place + placeholder.size()));
        text.truncate(place);
    }
    OutputFile file(path);
    file.write(text);
    for (Index i = 0; i < tails.size(); ++i) {
        writeRows(matrices[i], file, progress.piece(i, tails.size()));
        file.write(tails[i]);
    }
    file.commit();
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
    writeWhole(compactText(QJsonObject{{"format", 1},
                                       {"method", toText(nameOf(run.settings().method))},
                                       {"activation", frame.record.spec().curve.name},
                                       {"inputs", inputs},
                                       {"units", units},
                                       {"columns", columnsJson(run)},
                                       {"hidden_weights", toRows(network.in.transpose())},
                                       {"hidden_bias", toList(network.bias)},
                                       {"output_weights", toRows(network.out.transpose())},
                                       {"output_bias", toList(network.columnBias)}}),
               path);
}

} // namespace prunescope
