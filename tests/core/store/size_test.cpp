#include "core/examples/synthetic.h"
#include "core/store/schema/model_schema.h"
#include "core/store/schema/record_schema.h"
#include "core/table/curation.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

using namespace prunescope;
using testing::finished;
using testing::savingOf;

namespace {

/// read(fields) of what write(fields) has written.
auto roundTrip(const auto& write, const auto& read) {
    QByteArray bytes;
    QCborStreamWriter writer(&bytes);
    Fields::Shared shared;
    Fields out(writer, shared);
    writer.startMap();
    write(out);
    writer.endMap();
    Fields in(QCborValue::fromCbor(bytes).toMap(), shared);
    return read(in);
}

History withDigits(const History& history, RecordDigits digits) {
    return roundTrip([&](Fields& fields) { writeHistory(fields, history, digits); },
                     [](Fields& fields) { return readHistory(fields, Method::Nfa); });
}

} // namespace

/// How small a saved run is, and what that costs.
class SizeTest : public QObject {
    Q_OBJECT

    /// Every source stays in use, which makes each moment as large as it can be.
    Run run_ = finished(makeMixture({.rows = 1000, .columns = 20, .sources = 10, .units = 15}).table,
                        {.maxIterations = 1500}, Archive::usualBudget);

private slots:
    void aSmallRunKeepsEveryMarkAndReplaysSmoothly() {
        const QByteArray bytes = runFileBytes(savingOf(run_));
        QVERIFY2(bytes.size() < 5'000'000, qPrintable(QString::number(bytes.size())));
        const Run back = std::move(readRunBytes(bytes).runs.front());
        QCOMPARE(back.history().landmarks(), run_.history().landmarks());
        QVERIFY(back.history().all().events.size() >= 10);
        for (const int iteration : back.history().landmarks()) {
            QCOMPARE(back.archive().momentBy(iteration).iteration, iteration);
        }
        const std::vector<Moment>& moments = back.archive().moments();
        for (std::size_t i = 1; i < moments.size(); ++i) {
            QVERIFY(moments[i].iteration - moments[i - 1].iteration < moments.back().iteration / 20);
        }
        QVERIFY(moments.size() > 120);
    }

    void aRoundedMomentIsWellWithinItsOwnUncertainty() {
        const Run back = std::move(readRunBytes(runFileBytes(savingOf(run_))).runs.front());
        for (const Event& event : back.history().all().events) {
            const Record& then = run_.history().records()[event.iteration];
            const Snapshot& exact = *run_.archive().momentBy(event.iteration).model;
            const Snapshot& rounded = *back.archive().momentBy(event.iteration).model;
            const SourceEstimate source = exact.frame(then).sources[2];
            const SourceEstimate same = rounded.frame(then).sources[2];
            for (std::size_t row = 0; row < source.mean.size(); ++row) {
                COMPARE_NEAR(same.mean[row], source.mean[row], source.sd[row] / 31);
                COMPARE_NEAR(same.sd[row], source.sd[row], source.sd[row] / 100);
            }
            // A try starts from the cost that the run had.
            COMPARE_NEAR(rounded.resume(run_.settings(), then.iteration)->record().cost, then.cost,
                         0.0005 * 20'000);
        }
    }

    void aSlightRoundingTouchesOnlyTheRowsSources() {
        const auto schema = schemaOf(Method::Nfa, run_.state().data);
        const auto exact = run_.trainer().checkpoint();
        const auto rounded =
            roundTrip([&](Fields& fields) { schema->writeModel(fields, *exact, Rounding::Slight); },
                      [&](Fields& fields) { return schema->readModel(fields, true); });
        QCOMPARE(rounded->columnBiases(), exact->columnBiases());
        const Record& now = run_.history().records().back();
        const SourceEstimate source = exact->frame(now).sources[0];
        const SourceEstimate same = rounded->frame(now).sources[0];
        for (std::size_t row = 0; row < source.mean.size(); ++row) {
            COMPARE_NEAR(same.mean[row], source.mean[row], 1e-5 * source.sd[row]);
        }
    }

    void savingAgainRoundsNoFurther() {
        const Run once = std::move(readRunBytes(runFileBytes(savingOf(run_))).runs.front());
        const Run twice = std::move(readRunBytes(runFileBytes(savingOf(once))).runs.front());
        const Record& then = once.history().records()[once.history().all().events.back().iteration];
        QCOMPARE(twice.archive().momentBy(then.iteration).model->frame(then).sources[0].mean,
                 once.archive().momentBy(then.iteration).model->frame(then).sources[0].mean);
    }

    void roundedRecordsKeepTheirCostsAndTheirEvents() {
        const History& history = run_.history();
        QVERIFY(withDigits(history, {}).records() == history.records());
        const History rounded = withDigits(history, {20, 8, 5});
        QCOMPARE(rounded.landmarks(), history.landmarks());
        QVERIFY(rounded.records().back() == history.records().back());
        for (const Record& record : history.records()) {
            const Record& same = rounded.records()[record.iteration];
            QVERIFY(same.cost == record.cost && same.stage == record.stage &&
                    same.unitInUse == record.unitInUse);
            COMPARE_NEAR(same.unitStrength[3], record.unitStrength[3], record.unitStrength[3] / 256);
        }
    }

    void restartsKeepOneFillingBetweenThem() {
        const Table table = makeTeacher({.rows = 300, .gaps = 0.4}).table;
        const auto bytesWith = [&](int restarts) {
            return runFileBytes(
                       savingOf(finished(
                           table, {.units = 3, .sources = 4, .restarts = restarts, .maxIterations = 5})))
                .size();
        };
        QVERIFY(bytesWith(12) < bytesWith(2) + 5000); // each filling takes 23 kB
    }

    void aSeriesLosesNoBit() {
        const std::vector<double> numbers{0,         -0.0, 1,   -1,   1e-320, HUGE_VAL,
                                          -HUGE_VAL, 0.1,  0.1, -0.1, 1e300,  0};
        QVERIFY(std::ranges::equal(unpackedSeries(packedSeries(numbers)), numbers, {},
                                   std::bit_cast<std::uint64_t, double>,
                                   std::bit_cast<std::uint64_t, double>));
    }

    void aLargeTableTakesAtMostTwiceItsNumbersAndTenMegabytes_data() {
        QTest::addColumn<Index>("rows");
        QTest::addColumn<Index>("columns");
        QTest::addColumn<int>("iterations");
        QTest::newRow("long") << Index{300'000} << Index{4} << 20;
        QTest::newRow("wide") << Index{40} << Index{1500} << 150;
    }

    void aLargeTableTakesAtMostTwiceItsNumbersAndTenMegabytes() {
        QFETCH(const Index, rows);
        QFETCH(const Index, columns);
        QFETCH(const int, iterations);
        Table cells =
            makeLinear({.rows = static_cast<int>(rows), .columns = static_cast<int>(columns), .sources = 2})
                .table;
        cells.trueSources.clear();
        cells.columns[0].numbers[5] = cells.columns[1].numbers[9] = -9999;
        // Neither a row that is left out nor a code for a gap makes it hold the table twice.
        const auto table = std::make_shared<const Table>(curate(cells, {.dropRows = "3"}));
        Run run(table, {.sources = 3, .start = StartChoice::Components, .maxIterations = iterations}, {},
                Archive::usualBudget);
        run.finish();
        const QByteArray bytes =
            runFileBytes({{{}, std::make_shared<const Table>(cells), table}, {accessTo(run)}});
        QVERIFY2(bytes.size() < rows * columns * 2 * 8 + 10'000'000,
                 qPrintable(QString::number(bytes.size())));
        const RunFile file = readRunBytes(bytes);
        QCOMPARE(file.data.cells->columns[0].numbers[5], -9999);
        QVERIFY(std::isnan(file.data.table->columns[0].numbers[4]));
        QCOMPARE(file.runs.front().trainer().record().cost, run.trainer().record().cost);
    }
};

QTEST_GUILESS_MAIN(SizeTest)
#include "size_test.moc"
