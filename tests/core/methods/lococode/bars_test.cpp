#include "core/analyse/run_summary.h"
#include "core/analyse/verdict.h"
#include "core/base/input_error.h"
#include "core/examples/synthetic.h"
#include "core/inspect/study.h"
#include "core/inspect/try_report.h"
#include "core/model/components.h"
#include "core/run/run.h"
#include "core/table/curation.h"
#include "tests/support/bars.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

using namespace prunescope;
using testing::hasExactlyTheBars;

namespace {

constexpr Settings usual{.method = Method::Lococode};

std::shared_ptr<const Table> shared(Table table, const Choices& choices = {}) {
    return std::make_shared<const Table>(curate(std::move(table), choices));
}

Run trained(const std::shared_ptr<const Table>& table, const Settings& settings = usual) {
    Run run(table, settings, {}, Archive::usualBudget);
    run.finish();
    return run;
}

Components componentsIn(const Run& run) {
    const Frame frame = run.frame();
    return componentsOf(frame.model->wiring(), frame.record);
}

} // namespace

class BarsTest : public QObject {
    Q_OBJECT

    std::shared_ptr<const Table> bars_ = shared(makeBars(barsRecipe).table, {.image = "5x5"});
    Run run_ = trained(bars_);

    /// The try's last frame, and what is said of it.
    std::pair<Frame, QString> tried(const Edit& edit) const {
        const Fork fork = forkAt(run_.history().all(), run_.archive(), edit);
        Run run(bars_, run_.settings(), fork);
        run.finish();
        return {run.frame(), reportOnTry(edit, fork.start.iteration, run.history().all(), run.frame())};
    }

private slots:
    void findsExactlyTheBars_data() {
        QTest::addColumn<int>("side");
        QTest::addColumn<int>("units");
        QTest::addColumn<bool>("isNoisy");
        QTest::addColumn<int>("least");
        QTest::newRow("5×5") << 5 << 25 << false << 25;
        QTest::newRow("8×8") << 8 << 40 << false << 25;
        QTest::newRow("noisy 5×5") << 5 << 25 << true << 21;
    }

    void findsExactlyTheBars() {
        QFETCH(const int, side);
        QFETCH(const int, units);
        QFETCH(const bool, isNoisy);
        QFETCH(const int, least);
        int exact = 0;
        for (int seed = 0; seed < 25; ++seed) {
            Recipe recipe = isNoisy ? noisyBarsRecipe : barsRecipe;
            recipe.side = side;
            recipe.seed = seed;
            const Run run = trained(shared((isNoisy ? makeNoisyBars : makeBars)(recipe).table),
                                    {.method = Method::Lococode, .seed = seed});
            QCOMPARE(run.settings().units, units);
            exact += hasExactlyTheBars(run.frame(), side) ? 1 : 0;
        }
        qInfo("exact in %d of 25", exact);
        QVERIFY(exact >= least);
    }

    void barsHaveTheirOwnReachAndOverlap() {
        // A bar has 5 pixels, and shares one with each of 5 of the 9 others.
        COMPARE_NEAR(componentsIn(run_).meanReach, 5.0, 0.2);
        COMPARE_NEAR(componentsIn(run_).meanOverlap, 0.2 * 5 / 9, 0.01);
        QCOMPARE(verdictOn(run_.frame()).answer, "10 of 25 hidden units are in use");
        QCOMPARE(run_.history().all().events.size(), 15);
    }

    void t1PrunesAndT2Separates() {
        const auto noisy = shared(makeNoisyBars(noisyBarsRecipe).table);
        const Run t1 = trained(noisy, {.method = Method::Lococode, .t2 = 0});
        const Run t2 = trained(bars_, {.method = Method::Lococode, .t1 = 0});
        QVERIFY(t1.frame().record.unitsInUse() < 15);
        QVERIFY(componentsIn(t1).meanOverlap > 2 * componentsIn(trained(noisy)).meanOverlap);
        COMPARE_NEAR(componentsIn(t2).meanReach, 1.0, 0.15); // a pixel each
        QVERIFY(t2.frame().record.unitsInUse() > 20);
        QVERIFY(componentsIn(t2).meanOverlap < 0.1);
    }

    void saysWhatToChangeWhenNoUnitIsLeft() {
        const Frame frame = trained(bars_, {.method = Method::Lococode, .strength = 5}).frame();
        QCOMPARE(frame.record.unitsInUse(), 0);
        VERIFY_CONTAINS(verdictOn(frame).advice, "Lower the strength");
    }

    void fillsGapsFromTheBars() {
        Recipe recipe = barsRecipe;
        recipe.gaps = 0.1;
        const Run run =
            trained(shared(makeBars(recipe).table), {.method = Method::Lococode, .holdout = 0.05});
        QVERIFY(hasExactlyTheBars(run.frame(), 5));
        QVERIFY(holdoutScoreOf(run).value_or(HoldoutScore{1}).error < 0.7); // the column's mean scores 1
    }

    void aFilledCellHasAnHonestError() {
        COMPARE_NEAR(
            testing::fillingErrors(trained(shared(makeTeacher({.gaps = 0.1}).table)), makeTeacher({}).table)
                .inSds,
            1.0, 0.1);
    }

    void theUsualStrengthKeepsUnitsOffNoise() {
        for (const auto& [rows, columns] : {std::pair{1000, 10}, {500, 64}, {100, 25}, {100, 200}}) {
            QCOMPARE(trained(shared(makeNoise({.rows = rows, .columns = columns}).table))
                         .frame()
                         .record.unitsInUse(),
                     0);
        }
    }

    void restartsKeepTheBestWhateverTheThreads() {
        const Run one = trained(bars_, {.method = Method::Lococode, .restarts = 3, .threads = 1});
        const Run two = trained(bars_, {.method = Method::Lococode, .restarts = 3, .threads = 2});
        QCOMPARE(one.outcomes().all().size(), 3);
        QCOMPARE(one.frame().record.cost, one.outcomes().all().front().cost.value);
        QVERIFY(one.history().records() == two.history().records());
    }

    void aStoppedStepLeavesNoTrace() {
        const auto trainer =
            specOf(Method::Lococode).makeTrainer(run_.state().data, run_.settings(), {}, 1, {});
        while (!trainer->converged()) {
            QVERIFY_THROWS_EXCEPTION(std::exception, trainer->step(testing::alreadyStopped()));
            trainer->step({});
        }
        QVERIFY(trainer->record() == run_.history().records().back());
    }

    void aLiveUnitSavesMoreThanItCostsAndADeadOneNothing() {
        const Frame frame = run_.frame();
        for (Index unit = 0; const auto& [paid, saved] : frame.model->prices()) {
            QVERIFY(frame.record.unitInUse[unit++] ? saved > paid && paid > 0.3 : saved == 0 && paid < 0.02);
        }
    }

    void triesCompareWithAControl() {
        const std::vector<bool> inUse = run_.frame().record.unitInUse;
        const Index live = std::ranges::find(inUse, true) - inUse.begin();
        const Index dead = std::ranges::find(inUse, false) - inUse.begin();
        const auto [without, loss] = tried({Edit::Kind::HoldOff, live});
        QCOMPARE(without.record.unitsInUse(), 9);
        VERIFY_CONTAINS(loss, "higher (worse)");
        const auto [swapped, swap] = tried({Edit::Kind::HoldOffWithSpares, live});
        QVERIFY2(hasExactlyTheBars(swapped, 5) && !swapped.record.unitInUse[live], qPrintable(swap));
        for (const Edit& edit : {Edit{Edit::Kind::Revive, dead},
                                 {Edit::Kind::AddFresh, 0, 5},
                                 {Edit::Kind::AddCopy, live},
                                 {Edit::Kind::AddSaturated},
                                 {Edit::Kind::AddIdle}}) {
            const auto [frame, report] = tried(edit);
            QVERIFY2(hasExactlyTheBars(frame, 5), qPrintable(edit.text() + ": " + report));
            VERIFY_CONTAINS(report, "too close to call");
        }
    }

    void costsOfTheTwoMethodsAreNeverOnOneScale() {
        const RunSummary lococode = summarise(run_);
        const RunSummary nfa = summarise(trained(bars_, {.maxIterations = 3}));
        QCOMPARE(nfa.dataKey, lococode.dataKey);
        QVERIFY(!nfa.sharesCostWith(lococode));
        COMPARE_NEAR(lococode.error, std::sqrt(run_.frame().record.costParts[0] / 25), 1e-5);
    }

    void pixelsShareOneScaleAndKeepTheirPlaces() {
        Table cells = makeNoisyBars(noisyBarsRecipe).table;
        std::ranges::fill(cells.columns[0].numbers, 0);
        cells.columns[2].numbers = cells.columns[1].numbers;
        std::ranges::transform(cells.columns[3].numbers, cells.columns[3].numbers.begin(),
                               [](double x) { return 9 * x; });
        const auto table = shared(cells, {.image = " 5 × 5"});
        QCOMPARE(std::ranges::count(table->columns, true, &Column::isPixel), 25);
        const Dataset data = prepareDataset(*table, true);
        QCOMPARE(data.columns.size(), 24);
        QCOMPARE(data.columns[2].scale, data.columns[0].scale);
        for (const char* size : {"4x6", "5 by 5", "0x25"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, shared(cells, {.image = size}));
        }
    }
};

QTEST_GUILESS_MAIN(BarsTest)
#include "bars_test.moc"
