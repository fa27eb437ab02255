#include "core/analyse/verdict.h"
#include "core/examples/synthetic.h"
#include "core/run/run.h"
#include "core/table/csv_writer.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/base/theme.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSpinBox>
#include <QTemporaryDir>
#include <QTextDocumentFragment>

#include <ranges>

using namespace prunescope;
using namespace prunescope::ui;
using testing::Driver;

namespace {

void drop(Driver& user, const QString& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&user.window, &enter);
    QApplication::sendEvent(&user.window, &release);
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString penguinsFile() {
        return testing::writeFile(folder_.filePath("birds.csv"),
                                  testing::readFile(":/examples/penguins.csv"));
    }

private slots:
    void aRowWithNoCellsIsNotOnTheMap() {
        const QTemporaryDir folder;
        Driver user;
        user.openFile(
            testing::writeFile(folder.filePath("gap.csv"), "a,b,c\n1,5,2\nNA,NA,NA\n7,2,3\n4,4,9\n2,8,1\n"));
        QCOMPARE(user.workspace.table().rows, 5);
        QCOMPARE(user.find<ui::PlotPanel>("sourceMap").numbers().rows, 4);
    }

    void initTestCase() { QApplication::setAttribute(Qt::AA_DontUseNativeDialogs); }

    void oneClickFindsSixUnitsAndThreeSources() {
        const Driver user;
        QCOMPARE(user.text("tableSize"), "1,000 rows × 12 columns");
        user.trainAtFullSpeed();
        QCOMPARE(user.text("answer"), "6 of 20 hidden units and 3 of 6 sources are in use");
        VERIFY_CONTAINS(user.text("status"), "Settled");

        const auto live = user.layers("varianceHistory", &Line::colour, theme().accent);
        const auto dead = user.layers("varianceHistory", &Line::colour, theme().off);
        QCOMPARE(live.size(), 6U);
        QCOMPARE(dead.size(), 14U);
        QVERIFY(std::ranges::all_of(live, [](const Line& line) { return line.points.back().y() > 1e-2; }));
        QVERIFY(std::ranges::all_of(dead, [](const Line& line) { return line.points.back().y() < 1e-5; }));
        QCOMPARE(user.layers("cost", &Line::colour, theme().text).at(0).points.back().y(),
                 user.workspace.frame()->record.cost);
        QCOMPARE(user.layers("sourceTraces", &Line::colour, theme().accent).size(), 3U);
    }

    void aDiamondExplainsEachRiseInTheCost() {
        const QString path = folder_.filePath("weak.csv");
        writeTable(makeLinear({.rows = 60, .columns = 15, .noise = 1}).table, path);
        Driver user;
        user.openFile(path);
        user.trainAtFullSpeed();
        const Past past = user.workspace.past();
        QList<QPointF> rises;
        for (const auto& [before, record] : past.records.subspan(past.warmUpEnd()) | std::views::pairwise) {
            if (record.cost > before.cost) {
                rises << QPointF(record.iteration, record.cost);
            }
        }
        QVERIFY(!rises.empty());
        const auto diamonds = user.layers("cost", &Dots::fill, theme().text).at(0).points;
        QVERIFY(std::ranges::all_of(rises, [&](QPointF rise) { return diamonds.contains(rise); }));
    }

    // The waits that the pace asks for, not a timing.
    void watchPaceGivesEachUnitAMoment() {
        const Driver user;
        user.trainAtFullSpeed();
        const History& history = user.workspace.branch().history();
        double seconds = 0;
        for (const Record& record : history.records()) {
            const Past past = history.upTo(record.iteration);
            const double dwell = dwellTime(Pace::Watch, past).count();
            QVERIFY(past.events.empty() || past.events.back().iteration < record.iteration || dwell >= 0.4);
            QVERIFY(dwellTime(Pace::Slow, past).count() > dwell);
            QCOMPARE(dwellTime(Pace::Full, past).count(), 0.0);
            seconds += dwell;
        }
        COMPARE_NEAR(seconds, 15.0, 5.0);
    }

    void opensAFileAndTrainsOnIt() {
        const Driver user;
        user.click("open");
        user.chooseInDialog(penguinsFile(), QDialogButtonBox::Open);
        user.acceptPreview();
        QCOMPARE(user.text("tableSize"), "344 rows × 5 columns");
        QCOMPARE(user.text("tableRemarks"), "8 missing cells\n3 label columns");
        QCOMPARE(user.find<QComboBox>("mapColour").currentText(), "species");

        user.trainAtFullSpeed();
        Run alone(std::make_shared<const Table>(readTable(penguinsFile())), {});
        alone.finish();
        QCOMPARE(user.text("answer"), verdictOn(alone.frame()).drivers);
        VERIFY_CONTAINS(user.text("status"), "Settled");
        QCOMPARE(user.layers("sourceMap", &Dots::fill, theme().categories[0]).at(0).points.size(),
                 152); // Adelie
        VERIFY_CONTAINS(user.legend("sourceMap"), "Chinstrap");
    }

    void saysThatNoiseHasNoStructure() {
        const Driver user;
        user.openExample("Pure noise");
        user.trainAtFullSpeed();
        QCOMPARE(user.text("answer"), "0 of 20 hidden units and 0 of 6 sources are in use");
        VERIFY_CONTAINS(user.text("advice"), "The columns share no structure");
    }

    void pausingSteppingAndPaceDoNotChangeTheResult() {
        const Driver user;
        user.click("step");
        user.click("step");
        user.waitForIteration(2);
        QCOMPARE(user.iteration(), 2);
        user.click("train");
        user.waitForIteration(20);
        user.click("train");
        QCOMPARE(user.workspace.state(), Workspace::State::Paused);
        user.trainAtFullSpeed();

        Run alone(std::make_shared<const Table>(examples().front().table()), {.units = 20, .sources = 6});
        alone.finish();
        QVERIFY(user.workspace.branch().history().records() == alone.history().records());
        user.click("restart");
        user.waitForEnd();
        QVERIFY(user.workspace.branch().history().records() == alone.history().records());
        user.click("newSeed");
        user.waitForEnd();
        QCOMPARE(user.find<QSpinBox>("seed").value(), 1);
        QVERIFY(user.workspace.branch().history().records() != alone.history().records());
    }

    void stopKeepsTheResultSoFar() {
        const Driver user;
        user.click("paceSlow");
        user.click("train");
        user.waitForIteration(3);
        user.click("stop");
        user.waitForEnd();
        QCOMPARE(user.workspace.frame()->stop, StopReason::Interrupted);
        QCOMPARE(std::ssize(user.workspace.branch().history().records()), user.iteration() + 1);
        VERIFY_CONTAINS(user.text("advice"), "stopped before it settled");
    }

    void aChangedSettingDoesNotThrowARunAway() {
        const Driver user;
        user.click("step");
        user.waitForIteration(1);
        user.find<QSpinBox>("hidden").setValue(9);
        QCOMPARE(user.iteration(), 1);
        VERIFY_CONTAINS(user.text("settingsWaiting"), "Restart");
        user.click("restart");
        user.waitForIteration(1);
        VERIFY_CONTAINS(user.text("answer"), "of 9 hidden units");
        QCOMPARE(user.text("settingsWaiting"), "");
    }

    void aBadFileIsExplainedAndTheRunGoesOn() {
        Driver user;
        user.click("paceSlow");
        user.click("train");
        drop(user, testing::writeFile(folder_.filePath("bad.csv"), "a,b\n1,2\n3,4,5\n6,7\n"));
        user.waitForPreview();
        VERIFY_CONTAINS(user.text("importFailure"), "Line 3 has 3 cells");
        QVERIFY(!user.find<QPushButton>("acceptImport").isEnabled());
        QCOMPARE(user.workspace.table().name, examples().front().title);
        user.waitForIteration(user.iteration() + 2);
    }

    void openingRestartingAndClosingInMidRunAreSafe() {
        const QString large = folder_.filePath("large.csv");
        writeTable(makeTeacher({.rows = 30'000}).table, large);
        Driver user;
        user.click("paceFull");
        drop(user, large);
        user.acceptPreview();
        user.click("train");
        for (int round = 0; round < 3; ++round) {
            user.waitForIteration(1);
            user.click("restart");
            user.click("restart");
        }
        drop(user, large);
        drop(user, penguinsFile());
        user.acceptPreview();
        QCOMPARE(user.workspace.frame()->sources.front().mean.size(), 344U);
        QCOMPARE(user.workspace.branch().history().records().size(), 1U);
        drop(user, large);
        user.acceptPreview();
        user.click("train");
        user.waitForIteration(1);
        drop(user, large);
        user.window.close();
        QTest::mouseClick(user.find<QMessageBox>().button(QMessageBox::Discard), Qt::LeftButton);
        Driver::waitUntil([&] { return !user.window.isVisible(); });
    }

    void aPickShowsInEveryView() {
        const Driver user({1920, 1080});
        user.trainAtFullSpeed();
        user.clickUnit(6);
        const Frame& frame = *user.workspace.frame();
        QCOMPARE(user.layers("varianceHistory", &Line::colour, theme().selected).at(0).points.back().y(),
                 frame.record.unitStrength[6]);

        const auto row = std::ranges::max_element(frame.sources[0].mean) - frame.sources[0].mean.begin();
        user.clickPlot("sourceMap", {frame.sources[0].mean[row], frame.sources[1].mean[row]});
        QCOMPARE(user.workspace.selection().row, row);
        QVERIFY(user.plot("sourceTraces").figure().x.range.contains(static_cast<double>(row + 1)));
        user.clickPlot("sourceTraces", QPointF(static_cast<double>(row + 1), -3));
        QCOMPARE(user.plot("sourceMap").figure().y.title, "Source 3");
    }

    void restartsEndOnTheBestRun() {
        const Driver user;
        user.openExample("Palmer penguins");
        user.find<QSpinBox>("restarts").setValue(3);
        user.trainAtFullSpeed();
        Run alone(std::make_shared<const Table>(user.workspace.table()), user.workspace.settings());
        alone.finish();
        QVERIFY(user.workspace.branch().history().records() == alone.history().records());
        QCOMPARE(user.text("answer"), verdictOn(alone.frame()).answer);
        VERIFY_CONTAINS(user.text("status"), "best of 6 runs");
    }

    void separatesOnRequest() {
        const Driver user;
        QVERIFY(!user.find<QPushButton>("separate").isEnabled());
        user.trainAtFullSpeed();
        QVERIFY(!user.find<PlotPanel>("sourceDensity").isVisible());
        user.click("separate");
        QCOMPARE(user.workspace.state(), Workspace::State::Training);
        user.waitForEnd();
        QVERIFY(user.find<PlotPanel>("sourceDensity").isVisible());
        QCOMPARE(user.layers("sourceDensity", &Line::colour, theme().text).size(), 3U);
        QVERIFY(!user.find<QPushButton>("separate").isEnabled());
    }

    void exportsFilledGapsAndNeverOverwrites() {
        Driver user;
        user.openExample("Palmer penguins");
        user.trainAtFullSpeed();
        user.choose("export", "Results, as CSV and JSON…\tCtrl+E");
        user.chooseInDialog(folder_.filePath("results"), QDialogButtonBox::Save);
        Driver::waitUntil([&] { return !user.text("notice").isEmpty(); });
        const QByteArray filled = testing::readFile(folder_.filePath("results/filled.csv"));
        QCOMPARE(filled.count('\n'), 345);
        QVERIFY(!filled.contains("Torgersen,,"));

        user.window.files().keeper().exportTo(folder_.filePath("results"));
        Driver::waitUntil([&] { return !user.text("error").isEmpty(); });
        VERIFY_CONTAINS(user.text("error"), "exists");
    }

    void aResizedPlotLooksLikeOneMadeAtThatSize() {
        const QSize size(1270, 690);
        Driver resized;
        resized.window.resize(size);
        const Driver fresh(size);
        for (const char* panel : {"varianceHistory", "varianceBars", "cost", "sourceMap", "sourceTraces"}) {
            QTRY_COMPARE(resized.plot(panel).grab().toImage(), fresh.plot(panel).grab().toImage());
        }
    }

    void zoomsAndResets() {
        const Driver user;
        Plot& plot = user.plot("varianceHistory");
        const Range whole = plot.figure().x.range;
        QTest::keyClick(&plot, Qt::Key_Plus);
        COMPARE_NEAR(plot.figure().x.range.span(), whole.span() / 1.5, 1e-6);
        QTest::mouseClick(user.find<PlotPanel>("varianceHistory").findChild<QPushButton*>("resetZoom"),
                          Qt::LeftButton);
        QVERIFY(plot.figure().x.range == whole);
    }

    void usersTextStaysText() {
        Driver user;
        drop(user, testing::writeFile(folder_.filePath("markup.csv"),
                                      "kind,a,b\n<b>x</b>,1,5\n&lt;,4,2\n&lt;,2,9\n"));
        user.acceptPreview();
        const QString shown = QTextDocumentFragment::fromHtml(user.legend("sourceMap")).toPlainText();
        VERIFY_CONTAINS(shown, "<b>x</b>");
        VERIFY_CONTAINS(shown, "&lt;");
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
