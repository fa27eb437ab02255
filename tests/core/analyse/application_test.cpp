#include "core/analyse/application.h"
#include "core/analyse/recovery.h"
#include "core/base/input_error.h"
#include "core/examples/synthetic.h"
#include "core/table/curation.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"

using namespace prunescope;

namespace {

/// A run on the first half of a made-up table, and the second half as new rows.
struct Halves {
    Run run;
    Table rest;

    Halves(const Table& whole, const Settings& settings)
        : run(std::make_shared<const Table>(without(whole, whole.rows / 2 + 1, whole.rows)), settings),
          rest(without(whole, 1, whole.rows / 2)) {
        run.finish();
    }

    static Table without(Table table, Index first, Index last) {
        dropRows(table, QString("%1-%2").arg(first).arg(last));
        return table;
    }
};

double meanSnr(const Table& table, Frame frame) {
    for (SourceEstimate& source : frame.sources) {
        source.mean.resize(table.rows);
    }
    double sum = 0;
    for (const std::vector<double>& truth : table.trueSources) {
        sum += recoveryOf(truth, frame).snr;
    }
    return sum / static_cast<double>(table.trueSources.size());
}

} // namespace

class ApplicationTest : public QObject {
    Q_OBJECT

    Halves teacher_{makeTeacher({.rows = 2000}).table, {.units = 20, .sources = 6}};

    QString refusalOf(const QByteArray& text) const {
        try {
            applyTo(teacher_.run, readCells(Source::ofBytes(text), {}), {});
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void newRowsGetSourcesAsGoodAsTheTrainingRows() {
        std::vector<Halves> all;
        // Between two samples of 1,000 rows, the SNR differs by 0.7 dB from chance alone.
        for (std::uint32_t seed = 1; seed <= 3; ++seed) {
            all.emplace_back(makeTeacher({.rows = 8000, .seed = seed}).table,
                             Settings{.units = 20, .sources = 6});
        }

        all.emplace_back(makeMixture({.rows = 8000, .columns = 10, .sources = 3, .units = 6}).table,
                         Settings{.units = 20, .sources = 4, .separate = true});
        for (const auto& [run, rest] : all) {
            const Application applied = applyTo(run, rest, {});
            const double trained = meanSnr(run.table(), run.frame());
            qInfo("%.2f dB on new rows, %.2f on training rows. %s", meanSnr(rest, applied.frame), trained,
                  qPrintable(applied.verdict()));
            COMPARE_NEAR(meanSnr(rest, applied.frame), trained, 1.0);
            QVERIFY(std::ranges::count_if(applied.scores, [&](double score) {
                        return score > applied.threshold;
                    }) < rest.rows / 25);
        }
    }

    void everyNewRowFindsItsOwnTurnOfAHelix() {
        const Halves helix(makeHelix({.rows = 2000, .noise = 0.05}).table, {.sources = 1});
        const Application applied = applyTo(helix.run, helix.rest, {});
        for (Index row = 0; row < helix.rest.rows; ++row) { // the turns are 1 apart
            COMPARE_NEAR(applied.reconstruction.columns[2].numbers[row], helix.rest.trueSources[0][row], 0.1);
        }
    }

    void aPlantedFaultIsFlaggedAndItsColumnNamed() const {
        Table rows = teacher_.rest;
        for (Index k = 0; k < 12; ++k) {
            rows.columns[k].numbers[10 * k] += k % 2 == 0 ? 1.5 : -1.5; // well within the column's own range
        }
        const Application applied = applyTo(teacher_.run, rows, {});
        for (Index k = 0; k < 12; ++k) {
            QVERIFY(applied.isUnusual(10 * k));
            QCOMPARE(applied.worstColumns[10 * k].front(), rows.columns[k].name);
        }
    }

    void columnsMatchByNameAndAnAbsentOneIsFilled() const {
        const Application plain = applyTo(teacher_.run, teacher_.rest, {});
        Table rows = teacher_.rest;
        std::ranges::reverse(rows.columns);
        rows.columns[3].name = rows.columns[3].name.toUpper();
        rows.columns.push_back({.name = "batch", .numbers = std::vector<double>(rows.rows, 7)});
        QCOMPARE(applyTo(teacher_.run, rows, {}).scores, plain.scores);

        const Application applied = applyTo(teacher_.run, rows, {.ignore = {"x12"}});
        VERIFY_CONTAINS(applied.table.notes.back(), "lacks “x12”");
        std::vector<double> misses = applied.filled().columns.back().numbers;
        std::ranges::transform(misses, rows.columns[0].numbers, misses.begin(), std::minus());
        QVERIFY(statisticsOf(misses).sd < 0.2); // its noise is 0.1, and its spread 1
        QCOMPARE(applied.filled().columns.front().numbers, rows.columns[1].numbers);
    }

    void aGapThatFitsInTwoPlacesIsFilledBetweenThem() const {
        // Each angle of the helix has two heights, 1 apart. The midpoint misses by 0.5, and a pick by 0.71.
        const Halves helix(makeHelix({.rows = 2000, .columns = 3, .sources = 1, .noise = 0.05}).table,
                           {.sources = 1});
        std::vector<double> misses =
            applyTo(helix.run, helix.rest, {.ignore = {"x3"}}).filled().columns.back().numbers;
        std::ranges::transform(misses, helix.rest.columns.back().numbers, misses.begin(), std::minus());
        COMPARE_NEAR(statisticsOf(misses).sd, 0.5, 0.1);
    }

    void oneRowOrAnEmptyOneIsEnough() const {
        const Application applied =
            applyTo(teacher_.run, readCells(Source::ofBytes("x1,x2,x3\n0.1,0.2,0.3\n"), {}), {});
        QCOMPARE(applied.scores.size(), 1);
        const Application empty =
            applyTo(teacher_.run, readCells(Source::ofBytes("id,x1,x2\na,0.1,0.2\nb,,\n"), {}), {});
        QVERIFY(std::isnan(empty.scores.at(1)) && !empty.isUnusual(1) && empty.worstColumns[1].empty());
        QVERIFY(std::isfinite(empty.reconstruction.columns[5].numbers[1]));
    }

    void onlyTheTrainingTablesCodesAreGaps() {
        Table table = makeTeacher({.rows = 200, .columns = 4}).table;
        table.columns[0].numbers[3] = -999;
        Run run(std::make_shared<const Table>(curate(table)), {.maxIterations = 150});
        run.finish();
        const Application applied =
            applyTo(run, readCells(Source::ofBytes("x1,x2,x3\n0.1,-999,9999\n"), {}), {});
        QVERIFY(std::isnan(applied.table.columns[1].numbers[0]) && applied.isUnusual(0));
        QCOMPARE(applied.worstColumns[0].front(), "x3");
    }

    void sourcesAreNumberedAsInTheFilesEvenBeforeTheEnd() const {
        Run run(std::make_shared<const Table>(makeTeacher({.seed = 2}).table), {.units = 20, .sources = 6});
        while (run.history().records().size() < 60) {
            run.step();
        }
        const std::vector<Index> applied = applyTo(run, teacher_.rest, {}).frame.idsInUse();
        run.step(testing::alreadyStopped());
        QCOMPARE(applied, run.frame().idsInUse());
    }

    void aFileOfTheSameKindIsReadAlike() {
        const ReadOptions training{{.transpose = true, .missing = {"?"}}};
        QVERIFY(optionsForNewRows({}, "b.DAT", training, "a.dat").dialect == training.dialect);
        QVERIFY(!optionsForNewRows({}, "b.csv", training, "a.dat").dialect.transpose);
        QVERIFY(!optionsForNewRows({{.separator = ' '}}, "b.dat", training, "a.dat").dialect.transpose);
    }

    void rowsThatDoNotFitAreRefusedWithTheCause() {
        VERIFY_CONTAINS(refusalOf("a,b\n1,2\n3,4\n"), "none of the columns");
        VERIFY_CONTAINS(refusalOf("x1,x2\nlow,2\nhigh,4\n"), "“low” on line 2 of “x1” is not a number");
    }

    void anAutoencodersOwnRowsGetTheirOwnCodes() {
        const Halves bars(makeBars({.noise = 0}).table, {.method = Method::Lococode});
        const Application applied = applyTo(bars.run, bars.run.table(), {});
        const Frame trained = bars.run.frame();
        for (const Index id : trained.idsInUse()) {
            COMPARE_NEAR(applied.frame.sources[id].mean[17], trained.sources[id].mean[17], 1e-5);
        }
        Table rows = bars.rest;
        rows.columns[7].numbers[3] += 3;
        const Application faulty = applyTo(bars.run, rows, {});
        QVERIFY(faulty.isUnusual(3));
        QCOMPARE(faulty.worstColumns[3].front(), "x8");
    }

    void aModelWithNothingLeftScoresEachColumnAlone() {
        const Halves noise(makeNoise({.columns = 5}).table, {});
        const Application applied = applyTo(noise.run, noise.rest, {});
        COMPARE_NEAR(statisticsOf(applied.scores).mean, 0.0, 0.2);
        COMPARE_NEAR(statisticsOf(applied.scores).sd, 1.0, 0.15);
    }
};

QTEST_GUILESS_MAIN(ApplicationTest)
#include "application_test.moc"
