// Times everything that a user can do, in both programs, on a small table, a long one and a wide one.

#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "tests/ui/driver.h"
#include "ui/output/figure_dialog.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <print>

using namespace prunescope;
using testing::Driver;

namespace {

/// Prints how long it took, and the longest that the window could not answer meanwhile.
void measure(const char* name, const std::function<void()>& action) {
    QElapsedTimer whole;
    whole.start();
    QElapsedTimer sinceBeat = whole;
    qint64 longest = 0;
    QTimer beat;
    QObject::connect(&beat, &QTimer::timeout, &beat,
                     [&] { longest = std::max(longest, sinceBeat.restart()); });
    beat.start(2);
    action();
    Driver::settle();
    std::println("  {:22} {:6} ms, longest pause {:4}", name, whole.elapsed(),
                 std::max(longest, sinceBeat.elapsed()));
}

void timeWindow(const QDir& folder) {
    std::optional<Driver> made;
    measure("start", [&] { made.emplace(); });
    Driver& user = made.value(); // NOLINT(bugprone-unchecked-optional-access)
    ui::Keeper& keeper = user.window.files().keeper();
    const auto measureChore = [&](const char* name, const std::function<void()>& start) {
        measure(name, [&] {
            start();
            Driver::waitUntil([&] {
                return user.workspace.chores().doing().isEmpty() && user.workspace.frame() != nullptr;
            });
        });
    };
    measure("load", [&] { user.openFile(folder.filePath("table.csv")); });
    measure("train", [&] {
        user.trainAtFullSpeed();
        user.waitForReview();
    });
    const int iterations = user.iteration();
    for (const char* page :
         {"pageUnits", "pageWeights", "pageNetwork", "pageSources", "pageFit", "pageCompare", "pagePlots"}) {
        measure(page, [&] { user.click(page); });
    }
    measure("inspect", [&] { user.workspace.pickUnit(0); });
    measure("scrub", [&] { user.workspace.rewind(iterations / 2); });
    user.workspace.goLive();
    measureChore("save", [&] { keeper.save(folder.filePath("run.prunescope")); });
    std::println("  {:22} {:6} MB", "saved run", QFileInfo(folder, "run.prunescope").size() / 1'000'000);
    measureChore("open", [&] { keeper.open(folder.filePath("run.prunescope")); });
    user.waitForReview();
    measureChore("apply", [&] { keeper.apply(folder.filePath("table.csv")); });
    user.click("closeApplied");
    measureChore("export", [&] { keeper.exportTo(folder.filePath("exported")); });
    measureChore("report", [&] { user.window.files().writeReport(folder.filePath("report.html")); });
    for (const auto& [name, format] :
         {std::pair{"figure", std::optional(ui::FigureFormat::Png)}, {"numbers", std::nullopt}}) {
        measureChore(name, [&, chosen = format] {
            (new ui::FigureDialog(user.find<ui::Exportable>("sourceTraces"), user.workspace, keeper))
                ->saveAs(folder.filePath("plot"), chosen);
        });
    }
    measure("try, to its first frame", [&] {
        user.workspace.tryEdit({Edit::Kind::AddFresh});
        user.waitForIteration(iterations + 1);
    });
}

void timeCommands(const QDir& folder) {
    for (const auto& [name, command] :
         {std::pair{"cli inspect", QString("inspect table.csv")},
          {"cli fit", "fit table.csv --out fit"},
          {"cli open and export", "fit fit/run.prunescope --out again"},
          {"cli apply", "apply fit/run.prunescope table.csv --out applied"},
          {"cli fit lococode", "fit table.csv --out coded --method lococode"}}) {
        QElapsedTimer timer;
        timer.start();
        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.start(CLI_PATH, QProcess::splitCommand(command));
        if (!process.waitForFinished(-1) || process.exitCode() != 0) {
            throw std::runtime_error(process.readAllStandardError().toStdString());
        }
        std::println("  {:22} {:6} ms", name, timer.elapsed());
    }
}

} // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    for (const Recipe& recipe :
         {Recipe{.seed = 31}, {.rows = 100'000, .columns = 20, .seed = 32}, {.columns = 1000, .seed = 33}}) {
        std::println("{} x {}", recipe.rows, recipe.columns);
        const QTemporaryDir folder;
        writeTable(makeTeacher(recipe).table, folder.filePath("table.csv"));
        timeWindow(folder.path());
        timeCommands(folder.path());
    }
} catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
}
