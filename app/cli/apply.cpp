#include "app/cli/commands.h"
#include "core/store/exports.h"
#include "core/table/formats/table_reader.h"

namespace prunescope::cli {

ExitStatus apply(const QString& runPath, const Input& input, const Output& output) {
    const RunFile file = readRunFile(runPath, Meter("opening").progress());
    const Run& run = file.runs[file.view.run];
    const ReadOptions options =
        optionsForNewRows(input.options, input.path, file.data.options, run.table().name);
    Table cells = readCells(input.path, options.dialect, Meter("reading").progress());
    const Application applied = applyTo(run, std::move(cells), options.choices, Meter("applying").progress());
    const ResultFolder folder({output.path,
                               {runPath, input.path},
                               output.overwrite,
                               "Choose another folder for --out, or add --overwrite."},
                              appliedFiles());
    std::ranges::for_each(applied.table.notes, say);
    say(run.tryText().isEmpty()
            ? ""
            : "This is the try that was on show when the run was saved: " + run.tryText() + '.');
    say(run.stopReason() == StopReason::Converged ? "" : "The saved run had not settled.");
    say(applied.verdict());
    folder.removeEarlierResults();
    exportApplication(applied, output.path, Meter("writing").progress());
    say("The results are in " + output.path);
    return ExitStatus::Done;
}

} // namespace prunescope::cli
