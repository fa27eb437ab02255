#include "core/analyse/application.h"
#include "core/store/run_file.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"

using namespace prunescope;

namespace {

RunFile sample(const QString& format, const QString& name) {
    return readRunFile(SAMPLES "/" + format + '/' + name + ".prunescope");
}

void addFormats(const std::function<void(const char* format)>& addRows) {
    QTest::addColumn<QString>("format");
    addRows("format2");
    addRows("format3");
}

void liftLimit(Run& run) {
    Settings longer = run.settings();
    longer.maxIterations = Settings().maxIterations;
    run.adopt(longer);
}

} // namespace

/// Every release's saved runs, which are never made again. samples/README.md says what they hold.
class SamplesTest : public QObject {
    Q_OBJECT

private slots:
    void opensWholeAppliesAlikeAndGoesOn_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("iterations");
        QTest::addColumn<double>("finalCost"); // as the first release found it
        addFormats([](const char* format) {
            QTest::addRow("%s finished", format) << "finished" << 766 << 238.374 << format;
            QTest::addRow("%s trial", format) << "trial" << 577 << 238.374 << format;
            QTest::addRow("%s separated", format) << "separated" << 1023 << 204.444 << format;
            QTest::addRow("%s lococode", format) << "lococode" << 300 << 1.39989 << format;
            QTest::addRow("%s window", format) << "window" << 300 << 239.954 << format;
        });
    }

    void opensWholeAppliesAlikeAndGoesOn() {
        QFETCH(const QString, format);
        QFETCH(const QString, name);
        QFETCH(const int, iterations);
        QFETCH(const double, finalCost);
        RunFile file = sample(format, name);
        QCOMPARE(file.data.cells->rows, 61);
        QCOMPARE(file.data.table->columns.at(0).text(0), "café");
        QCOMPARE(file.runs.front().history().records().back().iteration, iterations);
        for (const Run& run : file.runs) {
            // The cost is as it was saved only if the model is given the same cells as it was.
            const double saved = run.history().records().back().cost;
            COMPARE_NEAR(run.trainer().record().cost, saved, 1e-4 * saved);
            for (const auto& [iteration, model] : run.archive().moments()) {
                const Record& then = run.history().records()[iteration];
                QCOMPARE(std::ssize(model->wiring()), then.units());
                if (!then.noiseVariance.empty()) {
                    COMPARE_NEAR(model->frame(then).noise[0], std::min(1.0, std::sqrt(then.noiseVariance[0])),
                                 0.03);
                }
            }
        }

        // The release wrote these: the score, the reconstruction, and the filled cells.
        const Table expected = readCells(SAMPLES "/applied/" + name + ".csv", {});
        const Application applied =
            applyTo(file.runs[file.view.run], readCells(SAMPLES "/applied/new-rows.csv", {}), {});
        const Table filled = applied.filled();
        for (Index row = 0; row < 8; ++row) {
            COMPARE_NEAR(applied.scores[row], expected.columns[0].numbers[row], 1e-3);
            for (Index k = 0; k < 5; ++k) {
                const double tolerance = k == 4 ? 1e-2 : 1e-4; // the last column is in hundreds
                COMPARE_NEAR(applied.reconstruction.columns[k].numbers[row],
                             expected.columns[1 + k].numbers[row], tolerance);
                COMPARE_NEAR(filled.columns[1 + k].numbers[row], expected.columns[6 + k].numbers[row],
                             tolerance);
            }
        }

        Run& run = file.runs.front();
        liftLimit(run);
        run.finish();
        QCOMPARE(run.stopReason(), StopReason::Converged);
        QCOMPARE(run.frame().record.sourcesInUse(), 2);
        COMPARE_NEAR(run.frame().record.cost, finalCost, 0.02 * finalCost);
    }

    void theWindowsViewAndItsTryComeBack_data() {
        addFormats([](const char* format) { QTest::newRow(format) << format; });
    }

    void theWindowsViewAndItsTryComeBack() {
        QFETCH(const QString, format);
        RunFile file = sample(format, "window");
        const SavedView& view = file.view;
        QCOMPARE(view.run, 1);
        QCOMPARE(view.iteration, 150);
        QCOMPARE(view.page, PageId::Network);
        QCOMPARE(view.selection.unit, 2);
        QCOMPARE(view.markedRows, std::vector<Index>({3, 4}));
        QCOMPARE(view.names.at(1), "Try 1: add 1 unit, from 200");
        QCOMPARE(view.compared.back().table, "curve.csv");
        QCOMPARE(view.compared.back().stop, StopReason::IterationLimit);
        QCOMPARE(view.compared.back().costs.back(), file.runs[0].history().records().back().cost);

        Run& attempt = file.runs.at(1);
        QCOMPARE(attempt.tryText(), "add 1 unit, from iteration 200");
        QCOMPARE(attempt.history().all().birthOf(4), 201);
        QCOMPARE(attempt.archive().momentBy(0).model, file.runs[0].archive().momentBy(0).model);
        attempt.finish();
        QVERIFY(attempt.frame().comparison);
    }

    void aLongTableOpensOnItsSampleAndGoesOn_data() { theWindowsViewAndItsTryComeBack_data(); }

    void aLongTableOpensOnItsSampleAndGoesOn() {
        QFETCH(const QString, format);
        Run run = std::move(sample(format, "long").runs.front());
        const Record saved = run.history().records().back();
        QVERIFY(saved.sampleRows > 0 && saved.sampleRows < run.table().rows);
        // Its sources fit only the rows that they were saved for.
        COMPARE_NEAR(run.trainer().record().cost, saved.cost, 1e-4 * std::abs(saved.cost));
        QVERIFY(summarise(run).error < 0.2);
        QCOMPARE(run.frame().rows[1000], 3000);
        liftLimit(run);
        run.finish();
        QCOMPARE(run.stopReason(), StopReason::Converged);
        QCOMPARE(run.frame().record.sourcesInUse(), 1);
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "samples_test.moc"
