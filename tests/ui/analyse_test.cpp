#include "core/base/random.h"
#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "core/table/curation.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/base/theme.h"

#include <QComboBox>
#include <QSlider>
#include <QSpinBox>
#include <QTableView>
#include <QTemporaryDir>
#include <QVector3D>

#include <numbers>

using namespace prunescope;
using namespace prunescope::ui;

namespace {

struct Analyst : testing::Driver {
    QTemporaryDir folder;

    void open(const Table& table) {
        writeTable(table, folder.filePath("data.csv"));
        openFile(folder.filePath("data.csv"));
    }

    void trainAndTurnTo(const QString& page) const {
        trainAtFullSpeed();
        click(page);
        waitForReview();
    }

    QStringList listed(const QString& list, int column) const {
        const QAbstractItemModel& model = *find<QTableView>(list).model();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row) {
            cells << model.index(row, column).data().toString();
        }
        return cells;
    }

    HoldoutScore testOnHiddenCells() const {
        click("paceFull");
        click("pageFit");
        click("holdOut");
        waitForReview();
        return workspace.branch().review()->summary.holdout.value_or(HoldoutScore{NAN, NAN});
    }
};

/// A flat source drives columns 1 to 4, a peaked one 5 to 8, and column 9 is noise.
Table twoGroups() {
    Random random(0);
    Table table{.name = {}, .rows = 1000};
    for (int number = 1; number <= 9; ++number) {
        table.columns.push_back({QString("c%1").arg(number)});
    }
    for (Index row = 0; row < table.rows; ++row) {
        const double flat = 4 * random.uniform() - 2;
        const double peaked = std::copysign(std::log1p(-random.uniform()), random.gaussian()) * 0.7;
        for (int k = 0;
             const double value :
             {flat, std::tanh(flat), -flat + 0.2 * flat * flat, std::exp(flat / 2), peaked,
              std::tanh(peaked + 0.5), std::asinh(2 * peaked), -peaked - 0.3 * std::tanh(peaked), 0.0}) {
            table.columns[k++].numbers.push_back(value + 0.1 * random.gaussian());
        }
    }
    return table;
}

/// The farthest that one of these points lies from the nearest of the others.
float farthestFrom(const std::vector<QVector3D>& points, const std::vector<QVector3D>& others) {
    float farthest = 0;
    for (const QVector3D& point : points) {
        const auto distance = [&](const QVector3D& other) { return point.distanceToPoint(other); };
        farthest = std::max(farthest, distance(std::ranges::min(others, {}, distance)));
    }
    return farthest;
}

} // namespace

class AnalyseTest : public QObject {
    Q_OBJECT

private slots:
    void separatedSourcesListTheirOwnColumns() {
        Analyst user;
        user.open(twoGroups());
        user.trainAndTurnTo("pageSources");
        VERIFY_CONTAINS(user.text("answer"), "Your 9 columns are driven by about 2 sources");
        VERIFY_CONTAINS(user.text("rotation"), "only up to a rotation");
        user.click("separateHere");
        user.waitForEnd();

        QStringList groups;
        for (const QString& line : user.listed("meanings", 1)) {
            QStringList names = line.split(", ").replaceInStrings(QRegularExpression("\u00a0.*"), "");
            names.sort();
            groups << names.join(' ');
        }
        groups.sort();
        QCOMPARE(groups, QStringList({"c1 c2 c3 c4", "c5 c6 c7 c8"}));
        QCOMPARE(user.text("unexplained"), "Nothing explains c9.");

        // Along the flat source, c1 goes from one end of its range to the other, and c5 stays.
        user.find<QTableView>("meanings")
            .selectRow(user.listed("meanings", 1).front().contains("c1") ? 0 : 1);
        user.find<QSlider>("along").setValue(0);
        const auto valueOf = [&](const QString& column) {
            return user.listed("responses", 2)
                .value(user.listed("responses", 0).indexOf(column))
                .replace("−", "-")
                .toDouble();
        };
        COMPARE_NEAR(std::abs(valueOf("c1")), 1.96, 0.15);
        COMPARE_NEAR(valueOf("c5"), 0.0, 0.15);
    }

    void theLearntCurveFollowsTheHelixAndPcaDoesNot() {
        const Analyst user;
        user.openExample("Helix");
        user.trainAndTurnTo("pageFit");
        const auto curveIn = [&](const QColor& colour) {
            user.find<QComboBox>("surfaceUp").setCurrentText("x2");
            const Points plan = user.layers("surface", &Line::colour, colour).at(0).points;
            user.find<QComboBox>("surfaceUp").setCurrentText("x3");
            const Points side = user.layers("surface", &Line::colour, colour).at(0).points;
            std::vector<QVector3D> curve;
            curve.reserve(plan.size());
            for (Index i = 0; i < plan.size(); ++i) {
                curve.emplace_back(plan[i].x(), plan[i].y(), side[i].y());
            }
            return curve;
        };
        const auto helixTo = [](double reach) {
            std::vector<QVector3D> curve;
            for (int step = -1000; step <= 1000; ++step) {
                const double height = reach * step / 1000;
                curve.emplace_back(std::cos(2 * std::numbers::pi * height),
                                   std::sin(2 * std::numbers::pi * height), height);
            }
            return curve;
        };
        const auto tolerance = static_cast<float>(2 * helixRecipe.noise);
        QVERIFY(farthestFrom(curveIn(theme().accent), helixTo(1)) < tolerance);
        QVERIFY(farthestFrom(helixTo(0.97), curveIn(theme().accent)) <
                tolerance); // the curve leaves out the outermost rows
        QVERIFY(farthestFrom(curveIn(theme().categories[1]), helixTo(1)) > 5 * tolerance);
    }

    void twoSourcesGetAMesh() {
        Analyst user;
        user.open(makeTeacher({.sources = 2, .units = 4}).table);
        user.trainAndTurnTo("pageFit");
        QCOMPARE(user.layers("surface", &Line::colour, theme().accent).size(), 18U);
        user.find<QTableView>("worstRows").selectRow(0);
        QCOMPARE(QString::number(user.workspace.selection().row.value_or(-1) + 1),
                 user.listed("worstRows", 0).front());
    }

    void onATeacherTheHeldOutErrorBeatsTheLinearModels() {
        const Analyst user;
        const HoldoutScore score = user.testOnHiddenCells();
        QVERIFY(score.error > 0.1 && score.error < 0.15 && score.error < score.linearError);
        VERIFY_CONTAINS(user.text("holdoutScore"), "this model predicts better");
    }

    void onNoiseBothErrorsAreAboutOne() {
        const Analyst user;
        user.openExample("Pure noise");
        const HoldoutScore score = user.testOnHiddenCells();
        COMPARE_NEAR(score.error, 1.0, 0.08);
        COMPARE_NEAR(score.linearError, 1.0, 0.08);
        VERIFY_CONTAINS(user.text("holdoutScore"), "about equally well");
    }

    void aSweepOverUnitsStopsImprovingAtSix() {
        Analyst user;
        user.click("pageCompare");
        user.find<QSpinBox>("sweepLast").setValue(10);
        user.click("startSweep");
        Analyst::waitUntil([&] { return !user.workspace.comparisons().isSweeping(); });
        VERIFY_CONTAINS(user.plot("sweep").accessibleDescription(), "stops improving at 6 units");
        const Points costs = user.layers("sweep", &Line::colour, theme().accent).at(0).points;
        QCOMPARE(costs.size(), 10);
        QVERIFY(costs[4].y() > costs[5].y() + 100);

        user.find<QComboBox>("sweepPart").setCurrentText("Sources");
        user.click("startSweep");
        user.click("startSweep");
        VERIFY_CONTAINS(user.plot("sweep").accessibleDescription(), "Stopped after 0 of 6");
    }

    void onlyRunsOnTheSameDataShareAnAxis() {
        Analyst user;
        user.trainAndTurnTo("pageCompare");
        user.choose("addUnits", "An idle unit");
        user.waitForReview();
        user.click("newSeed");
        user.waitForReview();
        QCOMPARE(user.plot("overlay").figure().layers.size(), 3U);
        QCOMPARE(user.listed("runs", 3), QStringList({"6 of 20", "6 of 21", "6 of 20"}));
        user.click("restart");
        user.waitForReview();
        QCOMPARE(user.listed("runs", 0), QStringList({"3", "2", "1"}));

        for (const Choices& choices : {Choices{.ignore = {"x1"}}, Choices{.dropRows = "7"}}) {
            Import changed = user.workspace.import();
            changed.table = std::make_shared<const Table>(curate(*changed.cells, choices));
            user.workspace.open(changed);
            user.click("train");
            user.waitForReview();
            QCOMPARE(user.plot("overlay").figure().layers.size(), 1U);
        }
        user.find<QTableView>("runs").selectRow(4);
        QCOMPARE(user.plot("overlay").figure().layers.size(), 3U);
    }

    void markedRowsCanBeExportedOrLeftOut() {
        Analyst user;
        user.trainAndTurnTo("pagePlots");
        const auto& sources = user.workspace.frame()->sources;
        const Plot& map = user.plot("sourceMap");
        const QPoint corner = map.toPixel({1, 0}).toPoint();
        const QPointF exact =
            QPointF(1, 0) +
            QPointF((corner - map.toPixel({1, 0})).x() / (map.toPixel({2, 0}) - map.toPixel({1, 0})).x(), 0);
        const Index inside =
            std::ranges::count_if(sources[0].mean, [&](double value) { return value >= exact.x(); });
        QTest::mousePress(map.viewport(), Qt::LeftButton, Qt::ShiftModifier, {corner.x(), 1});
        QTest::mouseMove(map.viewport(), map.viewport()->rect().bottomRight());
        QTest::mouseRelease(map.viewport(), Qt::LeftButton, Qt::ShiftModifier,
                            map.viewport()->rect().bottomRight());
        QCOMPARE(user.text("markedRows"), QString("%1 rows are marked on the map.").arg(inside));

        user.window.files().keeper().exportMarkedRows(user.folder.filePath("rows.csv"));
        Analyst::waitUntil([&] { return !user.text("notice").isEmpty(); });
        const Table saved = readCells(Source::ofFile(user.folder.filePath("rows.csv")), {});
        QCOMPARE(saved.rows, inside);
        QCOMPARE(saved.columns[13].name, "source_1");
        QVERIFY(std::ranges::min(saved.columns[13].numbers) > 0.95);
        QCOMPARE(saved.columns[1].numbers[0],
                 user.workspace.table().columns[0].numbers[std::lround(saved.columns[0].numbers[0]) - 1]);

        user.click("leaveOutRows");
        Analyst::waitUntil([&] { return user.workspace.table().rows == 1000 - inside; });
        user.waitForEnd();
        QCOMPARE(user.workspace.table().trueSources.at(0).size(), 1000U - inside);
    }

    void aThinnedMapKeepsItsOutlier() {
        Table table = makeLinear({.rows = 4000, .columns = 4, .sources = 1}).table;
        constexpr Index outlier = 1237; // not among the sampled rows
        const Index largest =
            std::ranges::max_element(table.columns[0].numbers) - table.columns[0].numbers.begin();
        for (Column& column : table.columns) {
            column.numbers[outlier] = 1.7 * column.numbers[largest];
        }
        Analyst user;
        user.open(table);
        user.workspace.setSettings(
            {.units = 3, .sources = 1, .start = StartChoice::Components, .maxIterations = 150, .threads = 1});
        user.trainAndTurnTo("pagePlots");
        user.find<QComboBox>("mapColour").setCurrentText("none");
        const Points dots = user.layers("sourceMap", &Dots::fill, theme().accent).at(0).points;
        QVERIFY(dots.size() < table.rows);
        QCOMPARE(std::ranges::max(dots, {}, [](QPointF dot) { return std::abs(dot.x()); }).y(),
                 outlier + 1.0);
    }

    void aLongTablesMapShowsGroupsThatTakeTurns() {
        Table table = makeLinear({.rows = 20'000, .columns = 3, .sources = 1}).table;
        Column& group = table.columns.emplace_back(Column{"group", Role::Label});
        for (Index row = 0; row < table.rows; ++row) {
            group.texts.add(row % 2 == 0 ? "before" : "after");
        }
        Analyst user;
        user.open(table);
        user.click("pagePlots");
        for (const QColor& colour : std::span(theme().categories).first(2)) {
            COMPARE_NEAR(
                static_cast<double>(user.layers("sourceMap", &Dots::fill, colour).at(0).points.size()), 625.0,
                70.0);
        }
    }

    void aLongRecordingKeepsItsTimesAndItsSpike() {
        Table table = makeLinear({.rows = 40'000, .columns = 4, .sources = 1}).table;
        constexpr Index spike = 12'345; // in no frame's rows
        const Index largest =
            std::ranges::max_element(table.columns[0].numbers) - table.columns[0].numbers.begin();
        for (Column& column : table.columns) {
            column.numbers[spike] = 1.7 * column.numbers[largest];
        }
        Column& time = table.columns.emplace_back(Column{"t (s)"});
        for (Index row = 0; row < table.rows; ++row) {
            time.numbers.push_back(0.25 * static_cast<double>(row));
        }
        Analyst user;
        user.open(table);
        user.workspace.setSettings(
            {.units = 3, .sources = 1, .start = StartChoice::Components, .maxIterations = 150, .threads = 1});
        user.trainAndTurnTo("pagePlots");
        QCOMPARE(user.plot("sourceTraces").figure().x.title, "t (s)");
        const Points trace = user.layers("sourceTraces", &Line::colour, theme().accent).at(0).points;
        QCOMPARE(std::ranges::max(trace, {}, [](QPointF point) { return std::abs(point.y() + 1); }).x(),
                 0.25 * spike);
    }

    void madeUpDataAreShownAgainstTheirTruth() {
        Analyst user;
        const Synthetic made = makeLinear({});
        writeTable(made.truth, user.folder.filePath("data.truth.csv"));
        user.open(made.table);
        user.trainAndTurnTo("pageSources");
        QCOMPARE(user.find<QComboBox>("trueSource").count(), 3);
        QVERIFY2(user.plot("truth").accessibleDescription().section(' ', 1, 1).toDouble() > 20,
                 qPrintable(user.plot("truth").accessibleDescription()));
        user.openExample("Palmer penguins");
        QVERIFY(!user.plot("truth").isVisible());
    }
};

QTEST_MAIN(AnalyseTest)
#include "analyse_test.moc"
