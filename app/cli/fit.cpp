#include "app/cli/commands.h"
#include "core/analyse/verdict.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/run/memory.h"
#include "core/store/command_text.h"
#include "core/store/exports.h"
#include "core/table/formats/table_reader.h"

#include <QDir>
#include <QElapsedTimer>
#include <unistd.h>

#include <csignal>
#include <iostream>

namespace prunescope::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

void onInterrupt(int signal) {
    interrupted = 1;
    std::signal(signal, SIG_DFL); // a second Ctrl-C ends the program at once
}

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

void train(Run& run) {
    std::signal(SIGINT, onInterrupt);
    std::signal(SIGTERM, onInterrupt); // as job schedulers send it
    std::stop_source stop; // NOLINT(misc-const-correctness): only libstdc++ makes request_stop const
    ProgressLine progress;
    while (!run.stopReason()) {
        progress.show(run);
        if (interrupted != 0) {
            stop.request_stop();
        }
        run.step(stop.get_token(), Run::fullSpeedSlice);
    }
    progress.clear();
    const Verdict verdict = verdictOn(run.frame(1));
    say(verdict.drivers + "; " + verdict.state + '.');
    say(verdict.fit);
    if (const auto score = run.holdoutScore()) {
        say(holdoutText(*score, run.history().records().back().sourcesInUse()));
    }
    say(verdict.advice);
}

/// By default it grows with the table, so that saving is a small part of a small fit.
Index historyBytes(const Training& training, const Table& table) {
    const Index usual =
        std::clamp<Index>(200 * table.rows * std::ssize(table.columns), 4'000'000, 64'000'000);
    return training.historyMegabytes ? Index{*training.historyMegabytes} * 1'000'000 : usual;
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
    if (!file.runs.empty()) {
        file.runs.front().adopt(settings);
    }
    const Index budget = historyBytes(training, table);
    prepareFolder({output.path,
                   {isInPlace ? QString() : input.path},
                   output.overwrite || resumes,
                   "Choose another folder for --out, or add --overwrite or --resume."},
                  exportedFiles(), exportBytes(table, settings) + static_cast<double>(budget));
    introduce(table);
    if (file.runs.empty()) {
        file.runs.emplace_back(file.data.table, settings, std::stop_token(), budget);
    } else if (training.historyMegabytes) {
        file.runs.front().setBudget(budget);
    }
    train(file.runs.front());

    Saving saving{file.data,
                  {},
                  {.compared = file.view.compared,
                   .sweep = file.view.sweep,
                   .names = file.view.names,
                   .triesMade = file.view.triesMade}};
    std::ranges::transform(file.runs, std::back_inserter(saving.runs), accessTo);
    exportResults(saving, output.path, Meter("writing").progress());
    const bool wasStopped = file.runs.front().stopReason() == StopReason::Interrupted;
    say("The results are in " + output.path);
    say(wasStopped ? "To go on: prunescope-cli fit " + shellWord(earlier) + " --out " +
                         shellWord(output.path) + " --resume"
                   : "");
    return wasStopped ? ExitStatus::Interrupted : ExitStatus::Done;
}

} // namespace prunescope::cli
