#include "core/analyse/verdict.h"
#include "core/examples/synthetic.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

#include <set>

using namespace prunescope;
using testing::finished;

/// Data with a known answer. tests/bench/answers.py runs the same tasks on many more seeds.
class AnswersTest : public QObject {
    Q_OBJECT

private slots:
    void teachersAreCountedExactlyIn19Of20() {
        int exact = 0;
        for (int i = 0; i < 20; ++i) {
            const int units = 4 + i % 9;
            const Recipe recipe{.rows = 500 + 50 * i,
                                .columns = 2 * units + 2,
                                .sources = units / 2,
                                .units = units,
                                .seed = static_cast<std::uint32_t>(i)};
            const Record last = finished(makeTeacher(recipe).table,
                                         {.units = (3 + i % 3) * units, .sources = recipe.sources + 3})
                                    .frame()
                                    .record;
            exact += last.unitsInUse() == units && last.sourcesInUse() == recipe.sources ? 1 : 0;
        }
        QVERIFY2(exact >= 19, qPrintable(QString::number(exact)));
    }

    void aWideTableGetsNoSourcesForItsBends() {
        for (const std::uint32_t seed : {0, 1, 2}) {
            const Recipe recipe{.rows = 150, .columns = 150, .seed = seed};
            const Run run = finished(makeTeacher(recipe).table, {.units = 20, .sources = 8});
            QCOMPARE(verdictOn(run.frame()).answer, "6 of 20 hidden units and 3 of 8 sources are in use");
            // The model that replaces the curled one has other units, but none seems to come back.
            QVERIFY(std::ranges::none_of(run.history().all().events, [&](const Event& event) {
                return !event.isOff() && run.history().records()[event.iteration].removedSource;
            }));
        }
    }

    // A source for each unit makes the weights cheap, which tempts the search once the table is uncurled.
    void aVeryWideTableDoesNotCurlAgain() {
        const Table table = makeTeacher({.rows = 100, .columns = 400, .sources = 2, .units = 4}).table;
        QCOMPARE(finished(table, {.units = 12, .sources = 5}).frame().record.sourcesInUse(), 2);
    }

    void aWideTableKeepsAWeakSource() {
        Table table = makeTeacher({.rows = 150, .columns = 150}).table;
        const Table weak =
            makeLinear({.rows = 150, .columns = 150, .sources = 1, .noise = 0, .seed = 1}).table;
        for (std::size_t k = 0; k < table.columns.size(); ++k) {
            std::vector<double>& numbers = table.columns[k].numbers;
            std::ranges::transform(numbers, weak.columns[k].numbers, numbers.begin(),
                                   [](double cell, double extra) { return cell + 0.05 * extra; });
        }
        const Frame frame = finished(table, {.units = 20, .sources = 8}).frame();
        QCOMPARE(frame.record.sourcesInUse(), 4);
        COMPARE_NEAR(statisticsOf(frame.noise).mean, 0.1, 0.004); // without that source it would be 0.112
    }

    void noiseColumnsStayNoise() {
        const Frame frame = finished(makeTeacher({.noiseColumns = 3}).table, {}).frame();
        QCOMPARE(frame.record.sourcesInUse(), 3);
        for (int k = 0; k < 15; ++k) {
            COMPARE_NEAR(frame.noise[k], k < 12 ? 0.1 : 1, 0.02);
        }
    }

    void aColumnThatIsSeldomYesDoesNoHarm() {
        Table table = makeTeacher({.rows = 4000}).table;
        Column& flag =
            table.columns.emplace_back(Column{.name = "flag", .numbers = std::vector<double>(4000)});
        flag.numbers[7] = 1;
        const Frame frame = finished(table, {.units = 20, .sources = 6, .maxIterations = 4000}).frame();
        QCOMPARE(verdictOn(frame).answer, "6 of 20 hidden units and 3 of 6 sources are in use");
    }

    void theNoiseIsFoundAsSoonAsTheWarmUpEnds() {
        const Run run = finished(makeNoise({.rows = 4000, .columns = 18}).table,
                                 {.units = 6, .sources = 4, .maxIterations = 300});
        // That of standard Gaussian cells is ½ ln 2πe.
        COMPARE_NEAR(run.frame().record.cost / (4000 * 18), 1.419, 0.02);
    }

    void aLongTableNeedsTrialRemovals() {
        const Run run = finished(makeTeacher({.rows = 10'000}).table, {.units = 20, .sources = 6});
        QCOMPARE(verdictOn(run.frame()).answer, "6 of 20 hidden units and 3 of 6 sources are in use");
        QVERIFY(std::ranges::count(run.history().all().events, Event::Kind::RemovedByTrial, &Event::kind) >
                0);
        const auto& records = run.history().records();
        for (std::size_t i = 1; i < records.size(); ++i) {
            QVERIFY(records[i].cost <= records[i - 1].cost || records[i].removedUnit ||
                    records[i].removedSource);
        }
    }

    void linearFactors() {
        for (const int noiseColumns : {0, 4}) {
            QCOMPARE(
                finished(makeLinear({.noiseColumns = noiseColumns}).table, {}).frame().record.sourcesInUse(),
                3);
        }
    }

    void theHelixIsUnrolled_data() {
        QTest::addColumn<int>("rows");
        QTest::newRow("every row a node") << 1000;
        QTest::newRow("more rows than nodes") << 4500;
    }

    void theHelixIsUnrolled() {
        const QFETCH(int, rows);
        Recipe recipe = helixRecipe;
        recipe.rows = rows;
        const Synthetic made = makeHelix(recipe);
        const Run run = finished(made.table, {.sources = 1});
        QVERIFY(run.origins()[run.shownAttempt()].fromNeighbourGraph);
        const double agreement = testing::correlation(testing::ranks(run.frame().sources[0].mean),
                                                      testing::ranks(made.truth.columns[0].numbers));
        COMPARE_NEAR(std::abs(agreement), 1.0, 0.01);
    }

    // One table's SNR varies by about 1 dB with the network that made it, so the mean is over several.
    void mixedSourcesAreSeparated() {
        constexpr std::uint32_t tables = 8;
        double snr = 0;
        for (Recipe recipe = mixtureRecipe; recipe.seed < tables; ++recipe.seed) {
            const Synthetic made = makeMixture(recipe);
            const Frame frame = finished(made.table, {.units = 50, .sources = 8, .separate = true}).frame();
            std::set<Index> matched;
            for (int i = 0; i < 8; ++i) {
                const auto fit = [&](const SourceEstimate& source) {
                    return std::pow(testing::correlation(source.mean, made.truth.columns[i].numbers), 2);
                };
                const SourceEstimate best = std::ranges::max(frame.sources, {}, fit);
                matched.insert(best.id);
                snr -= 10 * std::log10(1 - fit(best)) / (8 * tables);
                // At the centre, in units of the spread: 0.71 for Laplace, 0.40 for Gaussian, 0.29 for
                // uniform.
                const Statistics found = statisticsOf(best.mean);
                QCOMPARE(best.density(found.mean) * found.sd > 0.4, i % 2 == 0);
            }
            QCOMPARE(matched.size(), 8U);
        }
        QVERIFY2(snr >= 15.5, qPrintable(QString::number(snr)));
    }

    void gapsAreFilledWithHonestErrors() {
        const auto [error, inSds] = testing::fillingErrors(
            finished(makeTeacher({.gaps = 0.2}).table, {.restarts = 2}), makeTeacher({}).table);
        QVERIFY(error < 0.15); // the noise alone gives 0.1
        COMPARE_NEAR(inSds, 1.0, 0.15);
    }

    void aRowThatIsHalfGapsHasHonestErrorsToo() {
        for (const bool separates : {false, true}) {
            const Run run = finished(makeTeacher({.gaps = 0.5}).table,
                                     {.units = 20, .sources = 6, .separate = separates});
            COMPARE_NEAR(testing::fillingErrors(run, makeTeacher({}).table).inSds, 1.0, 0.1);
        }
    }
};

QTEST_APPLESS_MAIN(AnswersTest)
#include "answers_test.moc"
