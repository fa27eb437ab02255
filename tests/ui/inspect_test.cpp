#include "core/base/text.h"
#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "tests/support/checks.h"
#include "tests/ui/driver.h"
#include "ui/base/theme.h"
#include "ui/charts/network_diagram.h"
#include "ui/panels/timeline.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QTableView>
#include <QTemporaryDir>

#include <numeric>

using namespace prunescope;
using namespace prunescope::ui;
using testing::Driver;

namespace {

constexpr QSize large(1920, 1080); // in which every plot is on show

/// The window after a whole run of the default example.
struct Inspecting : Driver {
    explicit Inspecting(QSize size = {1280, 720}) : Driver(size) { trainAtFullSpeed(); }

    const Record& now() const { return workspace.frame()->record; }
    Index firstUnit(bool inUse) const {
        return std::ranges::find(now().unitInUse, inUse) - now().unitInUse.begin();
    }
    Event offEvent(Index unit) const { return workspace.past().wentOff(unit).value_or(Event()); }

    void dragTo(int iteration) const {
        auto& timeline = find<Timeline>();
        QTest::mouseClick(&timeline, Qt::LeftButton, {}, timeline.placeOf(iteration).toPoint());
    }

    QString reportAtEnd() const {
        waitForEnd();
        settle();
        return text("tryReport");
    }
};

/// Every view that has something of the run in it, as pixels.
QList<QImage> picturesOf(const Driver& user) {
    QList<QImage> pictures;
    for (const auto& [page, view] :
         {std::pair{"pageUnits", "unitsTable"}, {"pageNetwork", "network"}, {"pagePlots", "inspector"}}) {
        user.click(page);
        Driver::settle();
        pictures << user.find<QWidget>(view).grab().toImage();
    }
    for (const char* panel : {"varianceHistory", "varianceBars", "cost", "sourceMap", "sourceTraces"}) {
        pictures << user.plot(panel).grab().toImage();
    }
    pictures << user.find<QLabel>("answer").grab().toImage();
    return pictures;
}

} // namespace

class InspectTest : public QObject {
    Q_OBJECT

private slots:
    void oneClickSaysWhyAndASecondShowsWhatWasLive() {
        const Inspecting user(large);
        const Index unit = user.firstUnit(false);
        const Event off = user.offEvent(unit);
        user.clickUnit(unit);
        QCOMPARE(user.text("unitState"), "Faded at iteration " + fixedText(off.iteration));
        QVERIFY(user.text("unitStory").contains(QRegularExpression("now reproduce|no single cause")));
        user.clickUnit(unit);
        QCOMPARE(user.iteration(), off.iteration);
        VERIFY_CONTAINS(user.text("status"), "rewound");
        const QList<QImage> rewound = picturesOf(user);
        user.click("rewindToUnit");
        QCOMPARE(user.iteration(), off.lastHealthy);
        QCOMPARE(user.text("unitState"), "In use");

        const Driver watcher(large);
        watcher.click("paceFull");
        for (int step = 0; step < off.iteration; ++step) {
            watcher.click("step");
        }
        watcher.waitForIteration(off.iteration);
        watcher.clickUnit(unit);
        QVERIFY(watcher.workspace.branch().isLive());
        const QList<QImage> live = picturesOf(watcher);
        for (Index view = 0; view < live.size(); ++view) {
            QVERIFY2(rewound[view] == live[view], qPrintable(QString("view %1").arg(view)));
        }
    }

    void theTimelineRewindsARunThatGoesOn() {
        const Driver user;
        user.click("train");
        user.waitForIteration(30);
        auto& timeline = user.find<Timeline>();
        QTest::keyClick(&timeline, Qt::Key_Home);
        QTest::keyClick(&timeline, Qt::Key_Right);
        user.click("paceFull");
        user.waitForEnd();
        QCOMPARE(user.text("position"), "Iteration 1");
        QCOMPARE(user.layers("cost", &Line::colour, theme().text).at(0).points.size(), 2);
        QTest::keyClick(&timeline, Qt::Key_PageDown);
        QCOMPARE(user.iteration(), user.workspace.branch().history().all().events.front().iteration);
        user.click("live");
        QCOMPARE(user.text("answer"), "6 of 20 hidden units and 3 of 6 sources are in use");
    }

    void aMarkPicksItsUnitAndItsMoment() {
        const Inspecting user;
        const Event last = user.workspace.past().events.back();
        auto& timeline = user.find<Timeline>();
        const QPoint mark = timeline.placeOf(last.iteration).toPoint() - QPoint(0, 10);
        QTest::mousePress(&timeline, Qt::LeftButton, {}, mark);
        QTest::mouseMove(&timeline, mark - QPoint(2, 0));
        QTest::mouseRelease(&timeline, Qt::LeftButton, {}, mark - QPoint(2, 0));
        QCOMPARE(user.iteration(), last.iteration);
        QCOMPARE(user.text("unitName"), QString("Unit %1").arg(last.index + 1));
    }

    void replayPlaysOnToTheEnd() {
        const Inspecting user;
        const int end = user.iteration();
        user.dragTo(end / 2);
        std::vector<int> shown;
        connect(&user.workspace, &Workspace::viewChanged, &user.window,
                [&] { shown.push_back(user.iteration()); });
        user.click("replay");
        Driver::waitUntil([&] { return user.workspace.branch().isLive(); });
        QVERIFY(std::abs(2 * shown.front() - end) <= 4);
        QVERIFY(shown.size() > 5 && std::ranges::is_sorted(shown));
        QCOMPARE(shown.back(), end);
    }

    void plantedUnitsEachGetTheirOwnExplanation() {
        const Inspecting user;
        const auto plant = [&](const QString& entry) {
            user.find<QComboBox>("branches").setCurrentIndex(0);
            user.choose("addUnits", entry);
            user.reportAtEnd();
        };
        plant("A saturated unit");
        QCOMPARE(user.text("unitName"), "Unit 21");
        VERIFY_CONTAINS(user.text("unitStory"), "It was saturated");
        plant("An idle unit");
        VERIFY_CONTAINS(user.text("unitStory"), "It never contributed");

        // One of the twins goes, and the other is its heir.
        const Index original = user.firstUnit(true);
        user.clickUnit(original);
        plant("A copy of the picked unit");
        const bool copyStays = user.now().unitInUse[20];
        QCOMPARE(user.now().unitInUse[original], !copyStays);
        if (copyStays) {
            user.clickUnit(original);
        }
        VERIFY_CONTAINS(user.text("unitStory"),
                        QString("Unit %1 now reproduces its output").arg(copyStays ? 21 : original + 1));
    }

    void thePartsAddUpAndEverySurvivorPaysItsWay() {
        const Inspecting user;
        user.click("wholeRange");
        user.click("splitCost");
        double sum = 0;
        for (std::size_t part = 0; part < specOf(Method::Nfa).costParts.size(); ++part) {
            sum += user.layers("cost", &Line::colour, theme().categories.at(part)).at(0).points.back().y();
        }
        COMPARE_NEAR(sum, user.layers("cost", &Line::colour, theme().text).at(0).points.back().y(), 1e-8);
        for (const Record& record : user.workspace.past().records) {
            COMPARE_NEAR(std::reduce(record.costParts.begin(), record.costParts.end()), record.cost, 1e-8);
        }

        user.click("pageUnits");
        const QAbstractItemModel& table = *user.find<QTableView>("unitsTable").model();
        const auto number = [&](int row, int column) {
            return table.index(row, column).data().toString().remove(',').toDouble();
        };
        QCOMPARE(table.rowCount(), 20);
        for (int unit = 0; unit < table.rowCount(); ++unit) {
            QCOMPARE(number(unit, 5) > number(unit, 4), user.now().unitInUse[unit]);
        }
    }

    void aRevivedUnitRisesAndSinksAgain() {
        const Inspecting user;
        const std::vector<Record> original = user.workspace.branch().history().records();
        const Index unit = user.firstUnit(false);
        user.clickUnit(unit);
        user.click("revive");
        VERIFY_CONTAINS(user.reportAtEnd(), QString("Unit %1 did not survive (faded").arg(unit + 1));
        VERIFY_CONTAINS(user.text("tryReport"), "too close to call");

        const Record revived = user.workspace.past().records[original.size()];
        std::vector<double> live = original.back().unitStrength;
        std::erase_if(live, [](double strength) { return strength < 1e-3; });
        QVERIFY(revived.unitStrength[unit] > std::ranges::min(live) &&
                revived.unitStrength[unit] < std::ranges::max(live));
        QVERIFY(user.layers("varianceHistory", &Line::colour, theme().selected).at(0).points.back().y() <
                1e-5);

        user.find<QComboBox>("branches").setCurrentIndex(0);
        QVERIFY(std::ranges::equal(user.workspace.past().records, original));
    }

    void aNeededUnitHeldOffLeavesAHigherCost() {
        const Inspecting user;
        const double cost = user.now().cost;
        user.clickUnit(user.firstUnit(true));
        user.click("holdOff");
        VERIFY_CONTAINS(user.reportAtEnd(), "higher (worse)");
        VERIFY_CONTAINS(user.text("answer"), "5 of 20 hidden units");
        VERIFY_CONTAINS(user.text("status"), "Settled");
        QVERIFY(user.now().cost > cost + 100);

        user.click("discardTry");
        QCOMPARE(user.now().cost, cost);
        QCOMPARE(user.text("tryReport"), "");
    }

    void withPruningOffAllTwentyStayOn() {
        const Driver user;
        user.click("advanced");
        user.find<QCheckBox>("prune").click();
        user.trainAtFullSpeed();
        VERIFY_CONTAINS(user.text("answer"), "20 of 20 hidden units");
        VERIFY_CONTAINS(user.text("status"), "Settled");
        VERIFY_CONTAINS(user.text("advice"), "Pruning is off");
    }

    void aTryStartsWhereTheTimelineStands() {
        const Inspecting user(large);
        user.dragTo(200);
        const int start = user.iteration();
        user.choose("addUnits", "5 random units");
        VERIFY_CONTAINS(user.reportAtEnd(), "Of the 5 new units");
        VERIFY_CONTAINS(user.text("answer"), "6 of 25 hidden units");
        QCOMPARE(user.workspace.past().birthOf(24), start + 1);
        QCOMPARE(user.text("unitName"), "Unit 21");
        user.dragTo(100); // before that unit was there
        VERIFY_CONTAINS(user.text("answer"), "of 20 hidden units");
        QCOMPARE(user.text("unitName"), "");
    }

    void triesAreLimitedAndSafeToAbandon() {
        const Inspecting user;
        user.click("paceSlow");
        for (Index made = 0; made <= Workspace::mostTries; ++made) {
            user.choose("addUnits", "An idle unit");
        }
        VERIFY_CONTAINS(user.text("error"), "8 tries already");
        user.click("stop");
        VERIFY_CONTAINS(user.reportAtEnd(), "stopped before");
        QVERIFY(!user.find<QPushButton>("train").isEnabled());
        user.click("restart");
        QCOMPARE(std::ssize(user.workspace.branches()), 1 + Workspace::mostTries);
        user.click("newSeed");
        QCOMPARE(user.workspace.branches().size(), 1U);
    }

    void theVariancePlotsSwitch() {
        const Inspecting user;
        user.click("showSources");
        QCOMPARE(user.layers("varianceHistory", &Line::colour, theme().accent).size(), 3U);
        QCOMPARE(user.layers("varianceHistory", &Line::colour, theme().off).size(), 3U);
        user.click("showNoise");
        QCOMPARE(user.plot("varianceBars").figure().y.names.value(11), "x12");
        user.click("showHyperprior");
        const auto noises = user.layers("varianceHistory", &Line::colour, theme().accent);
        QCOMPARE(noises.size(), 12U);
        for (const Line& line : noises) {
            COMPARE_NEAR(line.points.back().y(), 0.01, 0.002); // the data's noise is 0.1
        }
        COMPARE_NEAR(
            user.layers("varianceHistory", &Line::colour, theme().categories[2]).at(0).points.back().y(),
            0.01, 0.001);
    }

    void theTableSortsAndPicks() {
        const Inspecting user;
        user.click("pageUnits");
        Driver::settle();
        auto& view = user.find<QTableView>("unitsTable");
        const QHeaderView& header = *view.horizontalHeader();
        QTest::mouseClick(header.viewport(), Qt::LeftButton, {}, {header.sectionViewportPosition(6) + 20, 8});
        const QModelIndex top = view.model()->index(0, 0);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(top).center());
        const Event first = *std::ranges::find(user.workspace.past().events, Part::Unit, &Event::part);
        QCOMPARE(user.text("unitName"), QString("Unit %1").arg(first.index + 1));
        QVERIFY(user.workspace.branch().isLive());
        QTest::keyClick(&view, Qt::Key_Down);
        QCOMPARE(user.text("unitName"), "Unit " + view.model()->index(1, 0).data().toString());
    }

    void theInspectorUsesTheColumnsOwnNames() {
        const Driver user(large);
        user.openExample("Palmer penguins");
        user.trainAtFullSpeed();
        const std::vector<bool>& inUse = user.workspace.frame()->record.unitInUse;
        user.clickUnit(std::ranges::find(inUse, false) - inUse.begin());
        QCOMPARE(user.plot("outgoingWeights").figure().y.names.value(3), "body_mass_g");
        QCOMPARE(user.plot("incomingWeights").figure().y.names.join(','), "source 1,source 2,source 3,bias");
        QVERIFY(user.layers("unitSignal", &Line::colour, theme().selected).at(0).points.back().y() < 1);
        QVERIFY(user.plot("healthyMap").isVisible() && user.plot("outputMap").isVisible());
        user.clickPlot("unitCurve", {0, 0});
        QVERIFY(user.plot("unitCurve").isVisible());
        user.click("closeInspector");
        QVERIFY(!user.plot("unitCurve").isVisible());
    }

    void aLargeNetworkKeepsItsUnitsApart() {
        const QTemporaryDir folder;
        writeTable(makeTeacher({.rows = 200, .columns = 64}).table, folder.filePath("wide.csv"));
        Driver user;
        user.openFile(folder.filePath("wide.csv"));
        user.workspace.setSettings({.units = 100, .sources = 10});
        user.waitForIteration(0);
        user.click("pageNetwork");
        Driver::settle();
        auto& diagram = user.find<NetworkDiagram>();
        QTest::mouseClick(&diagram, Qt::LeftButton, {}, diagram.centreOf({1, 76}).toPoint());
        Driver::settle();
        QCOMPARE(user.text("unitName"), "Unit 77");
        QCOMPARE(std::ssize(diagram.edges()), 2 * NetworkDiagram::mostEdges);
        QVERIFY(diagram.radiusIn(1) >= 8);
        for (Index one = 0; one < 100; ++one) {
            QVERIFY(diagram.rect().contains(diagram.centreOf({1, one}).toPoint()));
            for (Index other = 0; other < one; ++other) {
                QVERIFY(QLineF(diagram.centreOf({1, one}), diagram.centreOf({1, other})).length() >=
                        2 * diagram.radiusIn(1));
            }
        }
    }
};

QTEST_MAIN(InspectTest)
#include "inspect_test.moc"
