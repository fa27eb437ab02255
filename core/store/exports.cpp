#include "core/store/exports.h"

#include "core/store/json_exports.h"
#include "core/table/csv_writer.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace prunescope {
namespace {

constexpr auto sourcesName = "sources.csv";
constexpr auto reconstructionName = "reconstruction.csv";
constexpr auto scoresName = "scores.csv";
constexpr auto filledName = "filled.csv";
constexpr auto filledSdName = "filled_sd.csv";
constexpr auto unitsName = "units.csv";
constexpr auto modelName = "model.json";
constexpr auto networkName = "network.json";
constexpr auto summaryName = "summary.json";

/// Writes one run's files in turn, and notes which are missing and why.
class ResultWriter {
public:
    ResultWriter(const Run& run, const QString& folder, Progress progress, OnStop onStop)
        : run_(run), folder_(folder), progress_(std::move(progress)), onStop_(onStop),
          frame_(run.frameForFiles(run.data().shown)), summary_(summaryOf(run, frame_)) {}

    QStringList write(const Saving& saving) {
        // The summary appears last, as the sign that the export has ended. This keeps room on the disk for
        // it.
        constexpr Index spareBytes = 4096;
        std::optional<OutputFile> room(folder_.filePath(summaryName));
        room->write(QJsonDocument(summary_).toJson() + QByteArray(spareBytes, ' '));
        room->sync();

        quickly(unitsName, 0.02,
                [&](const QString& path, const Progress&) { writeUnits(run_, frame_, path); });
        quickly(networkName, 0.04,
                [&](const QString& path, const Progress&) { writeNetwork(run_, frame_, path); });
        // All the rest can be made from this one.
        quickly(runFileName, 0.2,
                [&](const QString& path, const Progress& stage) { writeRunFile(saving, path, stage); });
        quickly(historyName, 0.25, [&](const QString& path, const Progress&) {
            writeIterations(run_, frame_, path, saving.earlierHistory);
        });
        writeEveryRow();

        room.reset();
        writeSummary();
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        return missing_;
    }

private:
    using Write = std::function<void(const QString& path, const Progress&)>;

    void writeEveryRow() {
        slowly({sourcesName}, 0.4, [&](const QString& path, const Progress& stage) {
            writeSources(run_.table(), run_.frameForFiles(run_.everyRow(), stage.stop), path, stage);
        });
        if (std::ranges::any_of(run_.table().withRole(Role::Used), &Column::missingCount)) {
            slowly({filledName, filledSdName}, 0.55, [&](const QString& path, const Progress& stage) {
                writeFilled(run_, path, folder_.filePath(filledSdName), stage);
            });
        }
        slowly({reconstructionName}, 0.75, [&](const QString& path, const Progress& stage) {
            writeTable(restoredTable(run_.trainer().reconstruction(), run_.scales()), path, stage);
        });
        slowly({modelName}, 0.9,
               [&](const QString& path, const Progress& stage) { writeModel(run_, frame_, path, stage); });
        slowly({}, 1,
               [&](const QString&, const Progress& stage) { addMeasurements(summary_, run_, stage.stop); });
    }

    /// `doneBy` is the share of the time that has usually passed once the file is written.
    void quickly(const QString& name, double doneBy, const Write& write) {
        Progress stage = progress_.part(std::exchange(done_, doneBy), doneBy);
        stage.stop = onStop_ == OnStop::Cancel ? stage.stop : std::stop_token();
        attempt({name}, stage, write);
    }

    void slowly(const QStringList& names, double doneBy, const Write& write) {
        attempt(names, progress_.part(std::exchange(done_, doneBy), doneBy), write);
    }

    void attempt(const QStringList& names, const Progress& stage, const Write& write) {
        try {
            stage.reach(0);
            write(folder_.filePath(names.value(0)), stage);
        } catch (const Cancelled&) {
            if (onStop_ == OnStop::Cancel) {
                throw;
            }
            missing_ += names;
        } catch (const std::exception&) {
            failure_ = failure_ ? failure_ : std::current_exception();
            missing_ += names;
        }
    }

    void writeSummary() {
        if (!missing_.empty()) {
            summary_["missing_files"] = QJsonArray::fromStringList(missing_);
        }
        writeWhole(QJsonDocument(summary_).toJson(), folder_.filePath(summaryName));
    }

    const Run& run_;
    QDir folder_;
    Progress progress_;
    OnStop onStop_;
    Frame frame_;
    QJsonObject summary_;
    double done_ = 0;
    QStringList missing_;
    std::exception_ptr failure_; ///< the first
};

} // namespace

QStringList exportedFiles() {
    return {summaryName,  runFileName, sourcesName, reconstructionName, filledName,
            filledSdName, unitsName,   historyName, modelName,          networkName};
}

QStringList appliedFiles() {
    return {sourcesName, reconstructionName, filledName, scoresName};
}

QStringList exportResults(const Saving& saving, const QString& folder, const Progress& progress,
                          OnStop onStop) {
    QStringList missing;
    // The runs are held throughout, so that every file is of the same iteration.
    saving.hold([&](std::span<const Run* const> runs) {
        Saving held = saving;
        std::ranges::transform(runs, held.runs.begin(), [](const Run* run) { return accessTo(*run); });
        missing = ResultWriter(*runs[saving.view.run], folder, progress, onStop).write(held);
    });
    return missing;
}

void exportCheckpoint(const Saving& saving, const QString& folder) {
    writeRunFile(saving, QDir(folder).filePath(runFileName));
    saving.runs.front()([&](const Run& run) {
        writeIterations(run, run.frameForFiles(run.data().shown), QDir(folder).filePath(historyName),
                        saving.earlierHistory);
    });
}

void exportApplication(const Application& applied, const QString& folder, const Progress& progress) {
    const QDir place(folder);
    writeSources(applied.table, applied.frame, place.filePath(sourcesName), progress.part(0, 0.2));
    writeTable(applied.reconstruction, place.filePath(reconstructionName), progress.part(0.2, 0.6));
    writeTable(applied.filled(), place.filePath(filledName), progress.part(0.6, 0.95));
    writeScores(applied, place.filePath(scoresName));
}

} // namespace prunescope
