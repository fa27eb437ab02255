#include "core/examples/synthetic.h"
#include "core/table/csv_writer.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/ui/driver.h"
#include "ui/charts/clipping.h"
#include "ui/output/figure_dialog.h"

#include <QClipboard>
#include <QMessageBox>
#include <QProgressBar>
#include <QStandardPaths>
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

    static void waitForChores(Driver& user) {
        Driver::waitUntil(
            [&] { return user.workspace.chores().doing().isEmpty() && user.workspace.frame() != nullptr; });
        Driver::settle();
    }

    static QDir autosaves() {
        return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/autosave";
    }

    static void answer(const Driver& user, QMessageBox::StandardButton button) {
        QTest::mouseClick(user.find<QMessageBox>().button(button), Qt::LeftButton);
        Driver::waitUntil([&] { return user.window.findChild<QMessageBox*>() == nullptr; });
        Driver::settle();
    }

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
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
        user.window.files().keeper().save(path_);
        waitForChores(user);
        QVERIFY(!user.window.files().keeper().hasUnsavedWork());

        user.find<QLabel>("notice").parentWidget()->hide();
        Driver other;
        other.window.files().open(path_);
        waitForChores(other);
        Driver::waitUntil([&] { return other.workspace.branches().front()->newest() != nullptr; });
        QVERIFY(!other.window.files().keeper().hasUnsavedWork());
        QCOMPARE(other.workspace.comparisons().runs().size(), 2);
        for (const char* label : {"answer", "tryReport", "unitStory", "unitPrice", "position"}) {
            QCOMPARE(other.text(label), user.text(label));
        }
        for (const char* panel : {"varianceHistory", "cost", "sourceMap", "outgoingWeights"}) {
            QVERIFY2(other.plot(panel).figure().layers == user.plot(panel).figure().layers, panel);
        }
    }

    void aRunSavedWhileTrainingGoesOnToTheSameEnd() {
        Driver user;
        user.click("train");
        user.waitForIteration(20);
        user.window.files().keeper().save(path_);
        waitForChores(user);
        user.click("paceFull");
        user.waitForEnd();

        Driver other;
        other.window.files().open(path_);
        waitForChores(other);
        QCOMPARE(other.workspace.state(), Workspace::State::Paused);
        other.trainAtFullSpeed();
        QVERIFY(other.workspace.branch().history().records() == user.workspace.branch().history().records());
    }

    void closingAsksOnlyAboutUnsavedWork() {
        Driver user;
        QVERIFY(user.window.files().mayClose());
        user.trainAtFullSpeed();
        QVERIFY(!user.window.close());
        answer(user, QMessageBox::Cancel);
        QVERIFY(user.window.isVisible());

        user.window.close();
        answer(user, QMessageBox::Save);
        user.chooseInDialog(folder_.filePath("closing"), QDialogButtonBox::Save);
        Driver::waitUntil([&] { return !user.window.isVisible(); });
        QCOMPARE(readRunFile(folder_.filePath("closing.prunescope")).runs.front().frame().record.unitsInUse(),
                 6);
    }

    void aSaveThatFailsIsReportedAndStaysUnsaved() {
        Driver user;
        user.trainAtFullSpeed();
        user.window.files().keeper().save(folder_.filePath("nowhere/a.prunescope"));
        waitForChores(user);
        VERIFY_CONTAINS(user.text("error"), "Cannot write");
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
    }

    void afterACrashTheAutosaveIsOffered() {
        {
            Driver user;
            user.openExample("Bars, 5×5");
            user.trainAtFullSpeed();
            user.window.files().autosave().keep();
            Driver::waitUntil([] { return !autosaves().entryList({"*.prunescope"}).empty(); });
            QVERIFY(Driver().text("recovery").isEmpty()); // its window is alive
            // A crash would leave it, with no process to hold its lock.
            QFile::copy(autosaves().entryInfoList({"*.prunescope"}).front().filePath(),
                        autosaves().filePath("crashed.prunescope"));
        }
        QCOMPARE(autosaves().entryList(QDir::Files), {"crashed.prunescope"});
        Driver user;
        VERIFY_CONTAINS(user.text("recovery"), "autosave");
        user.click("recover");
        waitForChores(user);
        QCOMPARE(user.text("answer"), "10 of 25 hidden units are in use");
        QVERIFY(user.window.files().keeper().hasUnsavedWork());
    }

    void aRunThatOthersReplacedIsNotLost() {
        writeTable(makeTeacher({.rows = 100}).table, folder_.filePath("mine.csv"));
        Driver user;
        user.openFile(folder_.filePath("mine.csv"));
        user.trainAtFullSpeed();
        const QString mine = user.text("answer");
        for (const char* example : {"Pure noise", "Bars, 5×5"}) {
            user.openExample(example);
            user.trainAtFullSpeed();
        }
        user.openExample("Helix");
        QVERIFY(!user.window.close());
        VERIFY_CONTAINS(user.find<QMessageBox>().informativeText(), "work on “mine.csv”.");
        answer(user, QMessageBox::Cancel);
        Driver::waitUntil([&] { return user.window.files().autosave().replaced().size() == 3; });
        user.choose("recent", "Earlier unsaved run: mine.csv");
        waitForChores(user);
        QCOMPARE(user.text("answer"), mine);
    }

    void tablesOfOneNameKeepTheirOwnRuns() {
        Driver user;
        for (const int rows : {100, 120}) { // as when a file is changed and opened again
            writeTable(makeTeacher({.rows = rows}).table, folder_.filePath("data.csv"));
            user.openFile(folder_.filePath("data.csv"));
            user.trainAtFullSpeed();
        }
        user.window.files().keeper().save(path_);
        waitForChores(user);
        QVERIFY(!user.window.close());
        VERIFY_CONTAINS(user.find<QMessageBox>().informativeText(), "work on “data.csv”.");
        QCOMPARE(user.find<QMessageBox>().defaultButton(),
                 user.find<QMessageBox>().button(QMessageBox::Cancel));
        answer(user, QMessageBox::Cancel);
        user.click("newSeed");
        user.waitForEnd();
        user.openExample("Helix");
        Driver::waitUntil([&] { return user.window.files().autosave().replaced().size() == 2; });
        std::vector<Index> kept;
        for (const Autosave::Replaced& run : user.window.files().autosave().replaced()) {
            kept.push_back(readRunFile(run.path).data.table->rows);
        }
        QCOMPARE(kept, (std::vector<Index>{120, 100}));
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
        waitForChores(user);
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
        waitForChores(user);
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
        waitForChores(user);
        const QString html = testing::readFile(folder_.filePath("report.html"));
        QVERIFY(!html.contains("<script") && !html.contains("<b>") && !html.contains("http:") &&
                !html.contains(folder_.path()));
        QCOMPARE(html.count("src=\"data:image/png"), 6);
        user.workspace.pickUnit(user.workspace.past().events.front().index);
        VERIFY_CONTAINS(html, "<td>" + user.text("unitStory") + "</td>");
        user.window.files().keeper().exportTo(folder_.filePath("why"));
        waitForChores(user);
        VERIFY_CONTAINS(testing::readFile(folder_.filePath("why/units.csv")), user.text("unitStory"));
        VERIFY_CONTAINS(html, "<td>&lt;script&gt;alert(1)&lt;/script&gt;</td>");
        VERIFY_CONTAINS(html, "prunescope-cli fit 'my &lt;b&gt;.csv' --out results --hidden=40 --sources=10");

        user.window.files().writeReport(folder_.filePath("my <b>.csv"));
        VERIFY_CONTAINS(user.text("error"), "would replace the table");
    }
};

QTEST_MAIN(KeepingTest)
#include "keeping_test.moc"
