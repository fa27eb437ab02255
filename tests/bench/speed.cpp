// How training scales, and how smoothly the window keeps up. Usage: speed_bench [engine|window|scrub]
// Each comparison alternates its two sides and reports the median ratio, because machines are noisy.

#include "core/examples/synthetic.h"
#include "core/methods/nfa/observations_of.h"
#include "core/methods/nfa/training.h"
#include "core/run/run.h"
#include "core/table/csv_writer.h"
#include "tests/ui/driver.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QTemporaryDir>
#include <sys/resource.h>

#include <print>
#include <thread>

using namespace prunescope;

namespace {

using SharedTable = std::shared_ptr<const Table>;

SharedTable teacher(const Recipe& recipe) {
    return std::make_shared<const Table>(makeTeacher(recipe).table);
}

double secondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

double median(int rounds, const std::function<double()>& measure) {
    std::vector<double> values(rounds);
    std::ranges::generate(values, measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// Without the start.
double trainingSeconds(const SharedTable& table, const Settings& settings) {
    Run run(table, settings);
    const double start = run.seconds();
    run.finish();
    return run.seconds() - start;
}

void benchThreads() {
    const SharedTable table = teacher({.rows = 10'000, .seed = 4});
    std::println("Two threads against one, whole fit of 10,000 rows: {:.2f}x", median(5, [&] {
                     return trainingSeconds(table, {.units = 20, .sources = 6, .threads = 1}) /
                            trainingSeconds(table, {.units = 20, .sources = 6, .threads = 2});
                 }));
}

/// The warm-up, in which the model has the same size whatever the data, and with no sample to begin on.
double warmUpSeconds(const nfa::Observations& data) {
    nfa::Training training(data, 1);
    nfa::State state = training.start(6, 20, Random(0), nfa::Start::PrincipalComponents);
    QElapsedTimer timer;
    timer.start();
    while (state.phase < nfa::Phase::Prune) {
        training.step(state);
    }
    return secondsOf(timer);
}

void benchRows() {
    for (const int rows : {1000, 10'000}) {
        const nfa::Observations few = observationsOf(prepareDataset(*teacher({.rows = rows}), true));
        const nfa::Observations many = observationsOf(prepareDataset(*teacher({.rows = 10 * rows}), true));
        std::println("Time per iteration, {} rows against {}: {:.1f}x", 10 * rows, rows,
                     median(5, [&] { return warmUpSeconds(many) / warmUpSeconds(few); }));
    }
}

void benchLargeRun() {
    Run run(teacher({.rows = 100'000, .columns = 20, .sources = 5, .units = 10}),
            {.units = 50, .sources = 8});
    while (run.history().records().back().sampleRows > 0) {
        run.step();
    }
    const double onSample = run.seconds();
    const int first = run.history().records().back().iteration;
    std::jthread training([&](const std::stop_token& stop) { run.finish(stop); });
    std::this_thread::sleep_for(std::chrono::seconds(1));
    QElapsedTimer timer;
    timer.start();
    training.request_stop();
    training.join();
    const Frame last = run.frame();
    const double latency = secondsOf(timer);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::println("100,000 x 20, 50 units, 8 sources: {:.1f} s on its sample, then {:.0f} ms an iteration, "
                 "peak {} MB, stops in {:.0f} ms",
                 onSample, 1e3 * (run.seconds() - onSample) / (last.record.iteration - first),
                 usage.ru_maxrss / 1024, 1e3 * latency);
}

void openAtFullSpeed(testing::Driver& user, const Table& table, const Settings& offer) {
    const QTemporaryDir folder;
    writeTable(table, folder.filePath("table.csv"));
    user.window.showMaximized();
    user.openFile(folder.filePath("table.csv"));
    user.workspace.setSettings(resolve(offer, table));
    user.workspace.setPace(ui::Pace::Full);
}

/// From a move of the timeline to the end of the paint.
void benchScrubbing(const char* name, const Recipe& recipe, const Settings& offer) {
    testing::Driver user;
    openAtFullSpeed(user, *teacher(recipe), offer);
    user.trainAtFullSpeed();
    const ui::Branch& run = user.workspace.branch();
    const Record last = run.newest()->record;
    std::println("Scrubbing {}: {} units left after {} iterations, {} kept in {} MB", name, last.unitsInUse(),
                 last.iteration, run.archive().moments().size(),
                 (run.archive().bytes() + 2 * run.history().bytes()) >> 20U);
    const auto scrub = [&](const char* view) {
        QTest::qWait(200);
        std::vector<double> times;
        for (const Moment& moment : run.archive().moments()) {
            QElapsedTimer timer;
            timer.start();
            user.workspace.rewind(moment.iteration);
            testing::Driver::settle();
            times.push_back(1e3 * secondsOf(timer));
        }
        std::ranges::sort(times);
        std::println("    {}: median {:.0f} ms a frame, 95% within {:.0f} ms", view, times[times.size() / 2],
                     times[times.size() * 95 / 100]);
    };
    scrub("plots");
    user.workspace.pickUnit(std::ranges::min_element(last.unitStrength) - last.unitStrength.begin());
    scrub("plots and inspector");
    user.click("pageUnits");
    scrub("table and inspector");
    user.click("pageNetwork");
    scrub("network and inspector");
    user.workspace.select({});
    user.click("pageSources");
    scrub("sources");
    user.click("pageFit");
    scrub("fit");
}

void benchWindow(const char* name, const Recipe& recipe, const Settings& offer) {
    const SharedTable table = teacher(recipe);
    testing::Driver user;
    openAtFullSpeed(user, *table, offer);

    int frames = 0;
    double shownSeconds = 0;
    double longestPause = 0;
    const double ratio = median(3, [&] {
        QElapsedTimer timer;
        timer.start();
        Run(table, offer).finish();
        const double alone = secondsOf(timer);
        QEventLoop loop;
        QElapsedTimer sinceBeat;
        QTimer beat;
        QObject::connect(&user.workspace, &ui::Workspace::viewChanged, &loop, [&] { ++frames; });
        QObject::connect(&beat, &QTimer::timeout, &loop, [&] {
            longestPause = std::max(longestPause, secondsOf(sinceBeat));
            sinceBeat.start();
            if (user.workspace.state() == ui::Workspace::State::Finished) {
                loop.quit();
            }
        });
        sinceBeat.start();
        const QElapsedTimer sinceStart = sinceBeat;
        beat.start(5);
        user.workspace.restart();
        loop.exec();
        shownSeconds += secondsOf(sinceStart);
        return alone / secondsOf(sinceStart);
    });
    std::println("Window, {}: {:.0f}% of the speed, {:.0f} frames a second, longest pause {:.0f} ms", name,
                 100 * ratio, frames / shownSeconds, 1e3 * longestPause);
}

} // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const QString part = QApplication::arguments().value(1);
    if (part.isEmpty() || part == "engine") {
        benchLargeRun();
        benchThreads();
        benchRows();
    }
    if (part.isEmpty() || part == "scrub") {
        benchScrubbing("100,000 x 20, 50 units", {.rows = 100'000, .columns = 20, .sources = 5, .units = 10},
                       {.units = 50, .sources = 8});
        benchScrubbing("2,000 x 64, 100 units", {.rows = 2000, .columns = 64, .sources = 8, .units = 30},
                       {.units = 100, .maxIterations = 400});
        benchScrubbing("500 x 1,000, 40 units", {.rows = 500, .columns = 1000}, {.maxIterations = 150});
    }
    if (part.isEmpty() || part == "window") {
        benchWindow("1,000 x 40, 40 units", {.columns = 40, .sources = 6, .units = 30},
                    {.maxIterations = 4000});
        benchWindow("10,000 x 12, 20 units", {.rows = 10'000, .seed = 4}, {.units = 20, .sources = 6});
        benchWindow("100,000 x 20, 50 units", {.rows = 100'000, .columns = 20}, {.units = 50, .sources = 8});
    }
} catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
}
