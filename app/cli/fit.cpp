#include "app/cli/commands.h"
#include "app/cli/interruption.h"
#include "core/analyse/verdict.h"
#include "core/base/input_error.h"
#include "core/base/output_file.h"
#include "core/base/text.h"
#include "core/run/memory.h"
#include "core/store/command_text.h"
#include "core/store/exports.h"
#include "core/table/formats/table_reader.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QElapsedTimer>
#include <unistd.h>

#include <iostream>

namespace prunescope::cli {
namespace {

/// Enough to replay smoothly, and to hold every landmark of an ordinary table.
constexpr Archive::Budget usualHistory{128'000'000, 150};

/// One line that rewrites itself on a terminal, and an occasional line in a log.
class ProgressLine {
public:
    void show(const Run& run) {
        const Record& now = run.history().records().back();
        if (!timer_.isValid() || timer_.hasExpired(onTerminal_ ? 100 : 5000)) {
            timer_.start();
            if (run.origins().size() > 1) {
                std::cerr << "run " << run.shownAttempt() + 1 << " of " << run.origins().size() << "  ";
            }
            std::cerr << "iteration " << now.iteration << "  cost "
                      << costText(now.cost, now.method).toStdString() << "  " << inUseText(now).toStdString()
                      << (now.sampleRows > 0 ? "  on a sample" : "") << (onTerminal_ ? "\033[K\r" : "\n");
        }
    }

    void clear() const { std::cerr << (onTerminal_ ? "\r\033[K" : ""); }

private:
    bool onTerminal_ = isatty(STDERR_FILENO) != 0;
    QElapsedTimer timer_;
};

/// A flag of the other method is more likely a forgotten --method than something to ignore.
Settings withFlags(Settings settings, const Training& training) {
    for (const SettingSpec* spec : training.given) {
        spec->copy(training.settings, settings);
    }
    for (const SettingSpec* spec : training.given) {
        if (!spec->appliesTo(settings.method)) {
            throw InputError("--" + toText(spec->flag) + " applies only with --method " +
                             toText(nameOf(spec->only.value_or(settings.method))) + '.');
        }
    }
    return settings;
}

bool areAlike(const Table& one, const Table& other) {
    const auto areSame = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
    return one.image.has_value() == other.image.has_value() && one.rowNumbers == other.rowNumbers &&
           std::ranges::equal(one.columns, other.columns, [&](const Column& a, const Column& b) {
               return std::tie(a.name, a.role, a.logShift, a.texts) ==
                          std::tie(b.name, b.role, b.logShift, b.texts) &&
                      std::ranges::equal(a.numbers, b.numbers, areSame);
           });
}

/// The table, with any runs that are to go on, and the settings.
std::pair<RunFile, Settings> startingPoint(const Input& input, const Training& training,
                                           const QString& earlier) {
    if (isRunFile(input.path)) {
        if (input.options != ReadOptions()) {
            throw InputError(
                "A saved run holds its table as it was read, so the flags for reading do not apply.");
        }
        RunFile file = readRunFile(input.path, Meter("opening").progress());
        const Settings settings = withFlags(file.runs.front().settings(), training);
        return {training.afresh ? RunFile{file.data, {}, {}} : std::move(file), settings};
    }
    const Settings settings = withFlags({}, training);
    const auto cells = std::make_shared<Table>();
    const auto table = std::make_shared<const Table>(
        readTable(input.path, input.options, Meter("reading").progress(), cells.get()));
    RunFile file = earlier.isEmpty() ? RunFile() : readRunFile(earlier, Meter("opening").progress());
    if (!earlier.isEmpty() && !areAlike(*file.data.table, *table)) {
        throw InputError(earlier + " holds another table than " + table->name +
                         " now gives, so it cannot be resumed.");
    }
    file.data = {input.options, cells, table, input.path != "-"};
    return {std::move(file), settings};
}

void introduce(const Table& table) {
    say(table.name + ": " + countText(table.rows, "row") + " × " +
        countText(std::ssize(table.withRole(Role::Used)), "column"));
    for (const Column& column : table.columns) {
        if (column.role != Role::Used) {
            say("Not training on " + quotedText(column.name) + ". " + column.reason);
        }
    }
    std::ranges::for_each(table.notes, say);
}

/// Calls keep() after each stretch of this many seconds.
void train(Run& run, const std::stop_token& stop, double seconds, const std::function<void()>& keep) {
    ProgressLine progress;
    const auto interval = std::chrono::duration_cast<std::chrono::milliseconds>(Run::Duration(seconds));
    for (QDeadlineTimer due(interval); !run.stopReason();) {
        if (due.hasExpired()) {
            keep();
            due.setRemainingTime(interval);
        }
        progress.show(run);
        run.step(stop, Run::fullSpeedSlice);
    }
    progress.clear();
}

/// Training goes on even if it fails, since the disk may have room again by the end.
void writeCheckpoint(const Saving& saving, const QString& folder) {
    try {
        exportCheckpoint(saving, folder);
    } catch (const WriteError& error) {
        say(QString(error.what()) + " Training goes on, and the checkpoint will be tried again.");
    }
}

void sayHoldoutScore(const Run& run, const std::stop_token& hurry) {
    try {
        if (const auto score = holdoutScoreOf(run, hurry)) {
            say(holdoutText(*score));
        }
    } catch (const Cancelled&) {
        say("The held-out cells were not scored, so as to stop quickly.");
    }
}

/// Says the answer, and writes it.
ExitStatus conclude(const Run& run, const Saving& saving, const QString& folder,
                    const std::stop_token& hurry) {
    const Verdict verdict = verdictOn(run.frame());
    say(verdict.drivers + "; " + verdict.state + '.');
    say(verdict.fit);
    say(verdict.margins);
    const QStringList missing =
        exportResults(saving, folder, Meter("writing", hurry).progress(), OnStop::Hurry);
    sayHoldoutScore(run, hurry);
    say(verdict.advice);
    say("The results are in " + folder +
        (missing.empty() ? "" : ". To stop quickly, they lack " + missing.join(", ") + '.'));
    if (run.stopReason() != StopReason::Interrupted && missing.empty()) {
        return ExitStatus::Done;
    }
    say("To go on: prunescope-cli fit " + shellWord(QDir(folder).filePath(runFileName)) + " --out " +
        shellWord(folder) + " --resume");
    return ExitStatus::Interrupted;
}

} // namespace

ExitStatus fit(const Input& input, const Training& training, const Output& output) {
    const QString earlier = QDir(output.path).filePath(runFileName);
    const bool resumes = training.resume && QFileInfo::exists(earlier);
    const bool isInPlace = resumes && QFileInfo(input.path) == QFileInfo(earlier);
    if (resumes && !isInPlace && isRunFile(input.path)) {
        throw InputError("--resume goes on with " + earlier +
                         ", but DATA is another saved run. Give one or the other.");
    }
    auto [file, wanted] = startingPoint(input, training, resumes ? earlier : QString());
    const Table& table = *file.data.table;
    const Settings settings = resolve(wanted, table);
    requireMemory(settings, table);
    const bool goesOn = !file.runs.empty();
    if (goesOn) {
        file.runs.front().adopt(settings);
    }
    const Index historyBytes = Index{training.historyMegabytes.value_or(0)} * 1'000'000;
    const Interruption interruption;
    const ResultFolder folder({output.path,
                               {isInPlace ? QString() : input.path},
                               output.overwrite || resumes,
                               "Choose another folder for --out, or add --overwrite or --resume."},
                              exportedFiles(),
                              exportBytes(table, settings) + static_cast<double>(historyBytes));
    introduce(table);
    const Archive::Budget budget =
        historyBytes > 0 ? Archive::Budget{std::max(historyBytes, usualHistory.bytes)} : usualHistory;
    if (!goesOn) {
        file.runs.emplace_back(file.data.table, settings, interruption.hurry(), budget);
    }
    Run& run = file.runs.front();
    run.setBudget(budget);

    Saving saving{file.data,
                  {},
                  {.compared = file.view.compared,
                   .sweep = file.view.sweep,
                   .names = file.view.names,
                   .triesMade = file.view.triesMade,
                   .mapColour = file.view.mapColour},
                  historyBytes > 0 ? std::optional(historyBytes) : std::nullopt};
    std::ranges::transform(file.runs, std::back_inserter(saving.runs), accessTo);
    // history.csv holds the digits that a saved run may lack, but only of the attempt on show.
    const auto hasOtherHistories = [&] {
        return run.origins().size() > 1 && run.outcomes().all().size() < run.origins().size();
    };
    saving.earlierHistory =
        goesOn ? QFileInfo(resumes ? earlier : input.path).dir().filePath(historyName) : QString();

    // The earlier saved run stays whole until the new one is. Results that no training outdates stay too.
    QStringList kept = resumes && run.stopReason() ? exportedFiles() : QStringList(runFileName);
    kept += resumes ? QStringList(historyName) : QStringList();
    const auto prepare = [&] {
        folder.removeEarlierResults(std::exchange(kept, exportedFiles()));
        saving.keepsExactHistory = hasOtherHistories();
    };
    train(run, interruption.stop(), training.checkpointSeconds, [&] {
        prepare();
        writeCheckpoint(saving, output.path);
    });
    prepare();
    return conclude(run, saving, output.path, interruption.hurry());
}

} // namespace prunescope::cli
