#include "core/base/input_error.h"
#include "core/run/memory.h"
#include "core/store/container.h"
#include "core/store/run_file.h"
#include "core/store/schema/model_schema.h"
#include "core/store/schema/record_schema.h"
#include "core/store/schema/run_schema.h"
#include "core/store/schema/table_schema.h"
#include "core/store/schema/view_schema.h"
#include "core/store/sections.h"

#include <QBuffer>
#include <QFileInfo>

namespace prunescope {
namespace {

Sections sectionsOf(QIODevice& file, const Progress& progress) {
    ContainerReader container(file, progress);
    if (container.version() == 2) {
        return fromFormat2(QCborValue::fromCbor(container.wholeBody()).toMap());
    }
    Fields::require(container.version() == formatVersion, "version");
    Sections sections{container.nextSection(), container.nextSection()};
    // Reading takes a few times the file's size. If that is too much, so is training, and the rest may still
    // fit.
    constexpr double memoryPerByte = 4;
    if (memoryPerByte * static_cast<double>(file.size()) < availableMemory()) {
        sections.optimisers = container.nextSection();
    } else {
        container.skipSection();
    }
    sections.records = container.nextSection();
    sections.moments = container.nextSection();
    return sections;
}

class RunReader {
public:
    RunReader(const Sections& sections, std::shared_ptr<const Table> table, std::stop_token stop)
        : sections_(sections), table_(std::move(table)), stop_(std::move(stop)) {}

    Run read(Fields& fields, Index run) {
        Run::State state;
        describeState(fields, state, *table_);
        const auto schema = schemaOf(state.settings.method, state.data);
        std::map<Index, Attempt> attempts;
        std::optional<Attempt> control;
        fields.groups("attempts", 0, [&](Fields& inner, Index place) {
            std::optional<Index> index;
            inner("index", index);
            Attempt attempt = readAttempt(inner, {run, place}, state, *schema);
            if (index) {
                Fields::require(*index >= 0 && *index < std::ssize(state.origins), "index");
                attempts.emplace(*index, std::move(attempt));
            } else {
                control = std::move(attempt);
            }
        });
        Fields::require(attempts.contains(state.shown), "attempts");
        return {table_, std::move(state), std::move(attempts), std::move(control)};
    }

private:
    struct Place {
        Index run;
        Index attempt;
    };

    Fields entryOf(const QCborMap& section, Place place) {
        return Fields(section, moments_).item("runs", place.run).item("attempts", place.attempt);
    }

    Attempt readAttempt(Fields& fields, Place place, const Run::State& state, ModelSchema& schema) {
        Attempt::Limit limit;
        fields("limit", limit);
        std::unique_ptr<Trainer> trainer;
        fields.group("model", [&](Fields& inner) {
            trainer = schema.readModel(inner, true)->restore(state.settings);
        });
        restoreOptimiser(*trainer, place, schema);

        Fields records = entryOf(sections_.records, place);
        History history = readHistory(records, state.settings.method);
        Fields::require(history.records().back().iteration == trainer->record().iteration, "records");
        const auto momentsCalled = [&](const char* name, bool areCheckpoints) {
            std::vector<Moment> moments;
            entryOf(sections_.moments, place).groups(name, 0, [&](Fields& inner, Index) {
                Moment& moment = moments.emplace_back();
                inner("iteration", moment.iteration);
                Fields::require(moment.iteration >= 0 && moment.iteration < std::ssize(history.records()),
                                name);
                inner.shared("model", moment.model, [&](Fields& model) {
                    throwIfCancelled(stop_);
                    bool isLatest = false;
                    model("is_latest", isLatest);
                    moment.model = isLatest ? trainer->snapshot(state.data->shown, stop_)
                                            : schema.readModel(model, areCheckpoints);
                });
            });
            return moments;
        };
        const std::vector<Moment> moments = momentsCalled("moments", false);
        Archive archive(state.data->shown, moments, momentsCalled("checkpoints", true));
        return {std::move(trainer), limit, std::move(history), std::move(archive)};
    }

    /// Returns false if the saved one is absent, or is not today's. Training then goes on from the model.
    bool restoreOptimiser(Trainer& trainer, Place place, const ModelSchema& schema) {
        if (sections_.optimisers.value(QLatin1String("revision")).toInteger() != optimiserRevision) {
            return false;
        }
        try {
            Fields fields = entryOf(sections_.optimisers, place);
            schema.describeOptimiser(fields, trainer);
            return true;
        } catch (const InputError&) {
            return false; // the checksum has shown that the file is sound
        }
    }

    const Sections& sections_;
    std::shared_ptr<const Table> table_;
    std::stop_token stop_;
    Fields::Shared moments_;
};

RunFile readRun(QIODevice& device, const Progress& progress) {
    Sections sections = sectionsOf(device, progress.part(0, 0.6));
    RunFile file;
    Fields::Shared datasets;
    Fields(std::exchange(sections.data, {}), datasets)("data", file.data);
    Fields records(sections.records, datasets);
    describeCompared(records, file.view.compared, allDigits);
    progress.reach(0.7);

    Fields runs(sections.runs, datasets);
    runs("view", file.view);
    RunReader reader(sections, file.data.table, progress.stop);
    runs.groups("runs", 0, [&](Fields& inner, Index run) { file.runs.push_back(reader.read(inner, run)); });
    Fields::require(file.view.run >= 0 && file.view.run < std::ssize(file.runs), "runs");
    progress.reach(1);
    return file;
}

} // namespace

bool isRunFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).suffix().toLower() == runFileSuffix ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
            file.read(runSignature.size()) == runSignature);
}

RunFile readRunFile(const QString& path, const Progress& progress) {
    try {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw InputError(file.errorString() + '.');
        }
        return file.isSequential() ? readRunBytes(file.readAll(), progress) : readRun(file, progress);
    } catch (const InputError& error) {
        throw InputError("Cannot open " + path + ". " + error.what());
    }
}

RunFile readRunBytes(QByteArray bytes, const Progress& progress) {
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    return readRun(buffer, progress);
}

} // namespace prunescope
