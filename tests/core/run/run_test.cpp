#include "core/analyse/verdict.h"
#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/examples/examples.h"
#include "core/examples/synthetic.h"
#include "core/run/run.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

using namespace prunescope;

using testing::finished;

class RunTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstExampleFindsItsAnswer_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 5; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void theFirstExampleFindsItsAnswer() {
        const QFETCH(int, seed);
        const Example& example = examples().front();
        const Run run =
            finished(example.table(),
                     {.units = example.settings.units, .sources = example.settings.sources, .seed = seed});
        const Verdict verdict = verdictOn(run.frame());
        QCOMPARE(run.stopReason(), StopReason::Converged);
        QCOMPARE(verdict.answer, "6 of 20 hidden units and 3 of 6 sources are in use");
        QCOMPARE(verdict.fit, "Noise 0.10 · explains 99% of the variance");
        QCOMPARE(verdict.advice, "");
        QCOMPARE(run.history().all().warmUpEnd(), 100);
        for (Index unit = 0; unit < example.settings.units; ++unit) {
            QCOMPARE(run.history().all().wentOff(unit).has_value(), !run.frame().record.unitInUse[unit]);
        }
    }

    void noiseLeavesNothingOn() {
        for (const std::uint32_t seed : {0, 1, 2}) {
            const Frame frame =
                finished(makeNoise({.rows = 500, .columns = 10, .seed = seed}).table, {}).frame();
            QCOMPARE(frame.record.unitsInUse(), 0);
            QCOMPARE(frame.record.sourcesInUse(), 0);
            VERIFY_CONTAINS(verdictOn(frame).advice, "share no structure");
        }
    }

    void reconstructionIsNearerTheTruthThanTheDataAre() {
        const Synthetic made = makeTeacher({.seed = 3});
        const Run run = finished(made.table, {.units = 20, .sources = 6});
        const std::vector<double> cells = run.trainer().reconstruction();
        double squares = 0;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const ColumnScale& column = run.scales()[i / 1000];
            squares += std::pow(column.offset + column.scale * cells[i] -
                                    made.truth.columns[3 + i / 1000].numbers[i % 1000],
                                2);
        }
        // Three sources take up 3 of each row's 12 dimensions of noise.
        COMPARE_NEAR(std::sqrt(squares / 12'000), 0.1 * std::sqrt(3.0 / 12), 0.005);
    }

    void saysWhatToDoNext() {
        const auto adviceOn = [](const Recipe& recipe, const Settings& settings) {
            return verdictOn(finished(makeTeacher(recipe).table, settings).frame()).advice;
        };
        VERIFY_CONTAINS(adviceOn({.rows = 300}, {.units = 3, .sources = 4}), "Offer more hidden units");
        VERIFY_CONTAINS(adviceOn({.rows = 300}, {.maxIterations = 120}), "iteration limit");
        VERIFY_CONTAINS(adviceOn({.rows = 300, .noise = 0}, {.sources = 4, .maxIterations = 2000}),
                        "noise-free");
    }

    void choosesTheDefaultSizes() {
        const auto sizesFor = [](int rows, int columns) {
            const Settings settings = resolve({}, makeNoise({.rows = rows, .columns = columns}).table);
            return std::pair(settings.sources, settings.units);
        };
        QCOMPARE(sizesFor(100, 4), std::pair(3, 20));
        QCOMPARE(sizesFor(100, 8), std::pair(7, 28));
        QCOMPARE(sizesFor(100, 30), std::pair(10, 40));
        QCOMPARE(sizesFor(5, 30), std::pair(4, 20));
    }

    void aStopRequestKeepsTheLastWholeIteration() {
        Run run(std::make_shared<const Table>(makeTeacher({.rows = 12'000}).table), {});
        run.step();
        const Record before = run.frame().record;

        run.step(testing::alreadyStopped());
        QCOMPARE(run.stopReason(), StopReason::Interrupted);
        QVERIFY(run.frame().record == before);
        QCOMPARE(run.frame().sources.front().mean.size(), 4000U);
    }

    void restartsKeepTheBestWhateverTheThreads() {
        const Table penguins = examples()[1].table();
        const Run one = finished(penguins, {.restarts = 3, .threads = 1});
        const Run four = finished(penguins, {.restarts = 3, .threads = 4});
        QCOMPARE(one.outcomes().all().size(), 6U); // two starts each
        QVERIFY(one.history().records() == four.history().records());
        QVERIFY(one.filling().mean == four.filling().mean);
        const double kept = one.trainer().fairCost({}).value;
        QCOMPARE(std::ranges::count_if(one.outcomes().all(),
                                       [kept](const Outcome& each) { return each.cost.value > kept; }),
                 5);
    }

    void goodRunsThatDisagreeGiveARange() {
        Outcomes outcomes(20);
        outcomes.add({.attempt = 0, .cost = {110}, .units = 7, .sources = 3, .gaps = {{3}, {2}}});
        outcomes.add({.attempt = 1, .cost = {500}, .units = 2, .sources = 1, .gaps = {{90}, {1}}});
        outcomes.add({.attempt = 2, .cost = {100}, .units = 5, .sources = 3, .gaps = {{1}, {4}}});
        QCOMPARE(outcomes.averageFilling().mean.at(0), 2.0);
        QCOMPARE(outcomes.averageFilling().variance.at(0), 4.0); // 3 within the runs, and 1 between them

        Frame frame{.record = {.iteration = 900,
                               .stage = Stage::Checking,
                               .unitInUse = std::vector(5, true),
                               .sourceInUse = {true, true, true, false}},
                    .stop = StopReason::Converged,
                    .noise = {0.5},
                    .unexplained = 0.25,
                    .agreement = outcomes.agreement()};
        frame.record.unitInUse.resize(20);
        QCOMPARE(verdictOn(frame).answer, "5–7 of 20 hidden units and 3 of 4 sources are in use");
        VERIFY_CONTAINS(verdictOn(frame).advice, "The 2 runs");
    }

    void aStopAmongRestartsKeepsTheBestSoFar() {
        Run run(std::make_shared<const Table>(examples()[1].table()), {.restarts = 3, .threads = 1});
        while (run.shownAttempt() < 2) {
            run.step();
        }
        run.step(testing::alreadyStopped());
        QCOMPARE(run.stopReason(), StopReason::Interrupted);
        QCOMPARE(run.shownAttempt(), run.outcomes().all().front().attempt);
        QVERIFY(run.trainer().converged());
        QCOMPARE(verdictOn(run.frame()).state, "stopped after 2 of 6 runs");
    }

    void separatingLaterIsTheSameAsAskingAtTheStart() {
        const Table table = makeMixture({.rows = 300, .units = 4}).table;
        Run later = finished(table, {.sources = 5});
        later.separate();
        QVERIFY(!later.stopReason());
        later.finish();
        QVERIFY(later.history().all().separationStart().has_value());
        QVERIFY(later.history().records() ==
                finished(table, {.sources = 5, .separate = true}).history().records());
    }

    void theSampledCostHoldsAfterSeparation() {
        const Run run = finished(makeMixture({.rows = 400, .units = 5, .gaps = 0.1}).table,
                                 {.sources = 5, .separate = true});
        const Estimate sampled = run.trainer().measuredCost({});
        QVERIFY(sampled.error < 20);
        COMPARE_NEAR(sampled.value, run.frame().record.cost, 0.005 * 400 * 12 + 2 * sampled.error);
    }

    void roundingIsNotReportedAsNoise() {
        Table table = makeTeacher({.rows = 400}).table;
        Column rare{.name = "rare", .numbers = std::vector<double>(400)};
        rare.numbers[7] = rare.numbers[99] = rare.numbers[250] = 1;
        table.columns.push_back(rare);
        // Twelve columns with a noise of 0.1, and one that nothing explains: 1 − 1.12 / 13.
        VERIFY_CONTAINS(verdictOn(finished(table, {}).frame()).fit, "explains 91%");
    }

    void smallAwkwardTablesEndFinite() {
        Random random(11);
        const auto upTo = [&](int most) { return 1 + static_cast<int>(random.uniform() * most); };
        for (std::uint32_t seed = 0; seed < 40; ++seed) {
            Table table =
                makeTeacher(
                    {.rows = 1 + upTo(12), .columns = 1 + upTo(5), .noise = 0.1 * (seed % 2), .seed = seed})
                    .table;
            for (Column& column : table.columns) {
                const double scale = std::pow(10.0, upTo(300) - 150);
                for (Index row = 0; row < table.rows; ++row) {
                    column.numbers[row] *= row > 1 && random.uniform() < 0.3 ? std::nan("") : scale;
                }
            }
            const Run run = finished(
                table,
                {.units = upTo(8), .sources = upTo(6), .separate = seed % 4 < 2, .maxIterations = 1000});
            QVERIFY(std::isfinite(run.frame().record.cost));
            QVERIFY(std::ranges::all_of(run.trainer().reconstruction(),
                                        [](double cell) { return std::isfinite(cell); }));
        }
    }
};

QTEST_APPLESS_MAIN(RunTest)
#include "run_test.moc"
