#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/charts/clipping.h"
#include "ui/output/figure_dialog.h"

#include <QClipboard>
#include <QComboBox>
#include <QProgressBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace prunescope;
using namespace prunescope::ui;
using testing::Driver;

class KeepingTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("work.prunescope");

private slots:
    void initTestCase() { qputenv("XDG_DATA_HOME", folder_.filePath("data").toUtf8()); }

    void reopeningShowsTheSameViews() {
        Driver user;
        user.trainAtFullSpeed();
        user.waitForReview();
        user.workspace.tryEdit({Edit::Kind::AddFresh, 0, 2});
        user.waitForReview();
        user.workspace.rewind(250);
        user.workspace.select({.unit = 4, .row = 9});
        user.find<QComboBox>("mapColour").setCurrentText("x7");
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
        user.window.files().keeper().save(path_);
        user.waitForChores();
        QVERIFY(!user.window.files().keeper().hasUnsavedWork());

        user.find<QLabel>("notice").parentWidget()->hide();
        Driver other;
        other.window.files().open(path_);
        other.waitForChores();
        Driver::waitUntil([&] { return other.workspace.branches().front()->newest() != nullptr; });
        QVERIFY(!other.window.files().keeper().hasUnsavedWork());
        QVERIFY(QFileInfo(path_).size() < 5'000'000);
        QCOMPARE(other.find<QComboBox>("mapColour").currentText(), "x7");
        QCOMPARE(other.workspace.comparisons().runs().size(), 2);
        for (const char* label : {"answer", "tryReport", "unitStory", "unitPrice", "position"}) {
            QCOMPARE(other.text(label), user.text(label));
        }
        for (const char* panel : {"varianceHistory", "cost", "sourceMap", "outgoingWeights"}) {
            QVERIFY2(other.plot(panel).figure().layers == user.plot(panel).figure().layers, panel);
        }
    }

    void aSavedRunHoldsOnlyItsOwnTablesRuns() {
        Driver user;
        for (const int rows : {100, 120}) { // as when a file is changed and opened again
            writeTable(makeTeacher({.rows = rows}).table, folder_.filePath("data.csv"));
            user.openFile(folder_.filePath("data.csv"));
            user.trainAtFullSpeed();
            user.waitForReview();
        }
        user.click("newSeed");
        Driver::waitUntil([&] { return user.workspace.comparisons().runs().size() == 3; });
        user.window.files().keeper().save(path_);
        user.waitForChores();
        const std::vector<RunSummary> compared = readRunFile(path_).view.compared;
        QCOMPARE(compared.size(), 2);
        QCOMPARE(std::ranges::count(compared, 120, &RunSummary::rows), 2);
    }

    void aRunSavedWhileTrainingGoesOnToTheSameEnd() {
        Driver user;
        user.click("train");
        user.waitForIteration(20);
        user.window.files().keeper().save(path_);
        user.waitForChores();
        user.click("paceFull");
        user.waitForEnd();

        Driver other;
        other.window.files().open(path_);
        other.waitForChores();
        QCOMPARE(other.workspace.state(), Workspace::State::Paused);
        other.trainAtFullSpeed();
        QVERIFY(other.workspace.branch().history().records() == user.workspace.branch().history().records());
    }

    void aSaveThatFailsIsReportedAndStaysUnsaved() {
        Driver user;
        user.trainAtFullSpeed();
        user.window.files().keeper().save(folder_.filePath("nowhere/a.prunescope"));
        user.waitForChores();
        VERIFY_CONTAINS(user.text("error"), "Cannot write");
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
    }

    void aSlowChoreShowsItsShareAndCanBeCancelled() {
        Driver user;
        user.workspace.chores().start("Working…", [](const Progress& progress) -> std::function<void()> {
            while (true) {
                progress.part(0.5, 1).reach(0.5);
                QThread::msleep(1);
            }
        });
        Driver::waitUntil([&] {
            return user.text("busy") == "Working…" && user.find<QProgressBar>("choreProgress").value() == 75;
        });
        user.click("cancelChore");
        user.waitForChores();
        QCOMPARE(user.text("error"), "");
    }

    void aSweepIsWorkToo() {
        Driver user;
        user.openExample("Pure noise");
        user.workspace.comparisons().startSweep(Sweep::over(Part::Unit, 1, 2), user.workspace.import().table,
                                                user.workspace.settings());
        Driver::waitUntil([&] { return !user.workspace.comparisons().isSweeping(); });
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
    }

    void appliesTheRunToNewRows() {
        Driver user;
        user.trainAtFullSpeed();
        Table rows = makeTeacher({.rows = 50}).table;
        rows.columns[4].numbers[20] += 2;
        writeTable(rows, folder_.filePath("new.csv"));
        user.choose("export", "Apply the run to new rows…");
        user.chooseInDialog(folder_.filePath("new.csv"), QDialogButtonBox::Open);
        Driver::waitUntil([&] { return user.window.findChild<QLabel*>("appliedVerdict") != nullptr; });
        const QAbstractItemModel& list = *user.find<QTableView>("unusualRows").model();
        QCOMPARE(list.index(0, 0).data(), "21");
        QCOMPARE(list.index(0, 2).data().toString().split(", ").front(), "x5");
        user.click("exportApplied");
        user.chooseInDialog(folder_.filePath("applied"), QDialogButtonBox::Save);
        Driver::waitUntil([&] { return !user.text("notice").isEmpty(); });
        VERIFY_CONTAINS(testing::readFile(folder_.filePath("applied/scores.csv")).split('\n')[21], ",1,x5");
    }

    void everyPlotExportsInEveryFormat() {
        Driver user;
        user.trainAtFullSpeed();
        user.waitForReview();
        user.workspace.select({.unit = 2});
        const FigureStyle style{{900, 600}, 1.5};
        for (Exportable* view : user.window.findChildren<Exportable*>()) {
            QCOMPARE(figureImage(*view, style).size(), style.pixels);
            QVERIFY(figureBytes(*view, style, FigureFormat::Pdf).startsWith("%PDF"));
            QXmlStreamReader svg(figureBytes(*view, style, FigureFormat::Svg));
            svg.readNextStartElement();
            const QString words = svg.readElementText(QXmlStreamReader::IncludeChildElements);
            VERIFY_CONTAINS(words, view->title());
            QVERIFY2(!svg.hasError(), qPrintable(view->objectName() + svg.errorString()));
            const bool hasNothingToShow =
                QStringList{"reconstructions", "sweep"}.contains(view->objectName());
            QVERIFY2(view->numbers().rows > 0 || hasNothingToShow, qPrintable(view->objectName()));
        }
    }

    void aPlotsNumbersAreNotThinned() {
        Driver user;
        user.trainAtFullSpeed();
        user.choose("export", "Plot: Cost…");
        user.click("copyFigure");
        QCOMPARE(QGuiApplication::clipboard()->image().size(), QSize(1600, 1000));
        Driver::waitUntil([&] { return user.window.findChild<FigureDialog*>() == nullptr; });
        user.choose("export", "Plot: Cost…");
        user.find<FigureDialog>().saveAs(folder_.filePath("cost.csv"), {});
        user.waitForChores();
        std::vector<double> costs;
        std::ranges::transform(user.workspace.past().records, std::back_inserter(costs), &Record::cost);
        QCOMPARE(readCells(folder_.filePath("cost.csv"), {}).columns.at(2).numbers, costs);
    }

    void nothingReachesPastTheAxes() {
        const Figure figure = clipped({{{}, {0, 10}},
                                       {{}, {1, 100}, Axis::Scale::Log},
                                       {Line{{{-10, 10}, {2, 10}, {4, 1000}, {6, 1000}, {8, 10}}, Qt::black},
                                        Area{{{-5, 500}, {5, 50}}, {}, Qt::black}}});
        QCOMPARE(std::get<Line>(figure.layers.at(0)).points, Points({{0, 10}, {2, 10}, {3, 100}}));
        QCOMPARE(std::get<Line>(figure.layers.at(1)).points, Points({{7, 100}, {8, 10}}));
        QCOMPARE(std::get<Area>(figure.layers.at(2)).upper, Points({{0, 100}, {5, 50}}));
    }

    void theReportStandsAloneAndKeepsNamesAsText() {
        Table table = makeTeacher({.rows = 200}).table;
        table.columns[0].name = "<script>alert(1)</script>";
        writeTable(table, folder_.filePath("my <b>.csv"));
        Driver user;
        user.openFile(folder_.filePath("my <b>.csv"));
        user.trainAtFullSpeed();
        user.window.files().writeReport(folder_.filePath("report.html"));
        user.waitForChores();
        const QString html = testing::readFile(folder_.filePath("report.html"));
        QVERIFY(!html.contains("<script") && !html.contains("<b>") && !html.contains("http:") &&
                !html.contains(folder_.path()));
        QCOMPARE(html.count("src=\"data:image/png"), 6);
        user.workspace.pickUnit(user.workspace.past().events.front().index);
        VERIFY_CONTAINS(html, "<td>" + user.text("unitStory") + "</td>");
        user.window.files().keeper().exportTo(folder_.filePath("why"));
        user.waitForChores();
        VERIFY_CONTAINS(testing::readFile(folder_.filePath("why/units.csv")), user.text("unitStory"));
        VERIFY_CONTAINS(html, "<td>&lt;script&gt;alert(1)&lt;/script&gt;</td>");
        VERIFY_CONTAINS(html, "prunescope-cli fit 'my &lt;b&gt;.csv' --out results --hidden=40 --sources=10");

        user.window.files().writeReport(folder_.filePath("my <b>.csv"));
        VERIFY_CONTAINS(user.text("error"), "would replace the table");
    }
};

QTEST_MAIN(KeepingTest)
#include "keeping_test.moc"
