#include "core/base/input_error.h"
#include "core/examples/synthetic.h"
#include "core/inspect/try_report.h"
#include "core/store/exports.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/measures.h"

#include <QTemporaryDir>

using namespace prunescope;
using Kind = Edit::Kind;

namespace {

Run keptRun(const Settings& settings) {
    return testing::finished(makeTeacher({}).table, settings, Archive::usualBudget);
}

Index firstUnit(const Record& record, bool inUse) {
    return std::ranges::find(record.unitInUse, inUse) - record.unitInUse.begin();
}

/// A finished try.
struct Try {
    Fork fork;
    Run run;
    Frame frame;

    Try(const Run& parent, const Edit& edit, std::optional<int> from = {})
        : fork(forkAt(from ? parent.history().upTo(*from) : parent.history().all(), parent.archive(), edit)),
          run(std::make_shared<const Table>(parent.table()), parent.settings(), fork) {
        run.finish();
        frame = run.frame();
    }

    Estimate costChange() const { return frame.comparison.value_or(Comparison{{NAN, NAN}, {}}).costChange; }
    QString report() const {
        return reportOnTry(fork.edit, fork.start.iteration, run.history().all(), frame);
    }
};

} // namespace

class TriesTest : public QObject {
    Q_OBJECT

    Run parent_ = keptRun({.units = 20, .sources = 6});
    Record last_ = parent_.frame().record;

private slots:
    void theCostChangeIsThatBetweenTwoFreshFits() {
        // Holding one of six units off leaves the best five-unit network, and one more dead unit costs
        // little.
        const Try held(parent_, {Kind::HoldOff, firstUnit(last_, true)});
        const double ofFive = keptRun({.units = 5, .sources = 3, .restarts = 4}).trainer().fairCost({}).value;
        const double ofSix = keptRun({.units = 6, .sources = 3, .restarts = 4}).trainer().fairCost({}).value;
        QCOMPARE(held.frame.record.unitsInUse(), 5);
        COMPARE_NEAR(held.costChange().value, ofFive - ofSix, 0.1 * (ofFive - ofSix));
    }

    void aSpareCanStepIn() {
        const Try swapped(parent_, {Kind::HoldOffWithSpares, firstUnit(last_, true)});
        QVERIFY(!swapped.frame.record.unitInUse[swapped.fork.edit.unit]);
        QCOMPARE(swapped.frame.record.unitsInUse(), 6);
        VERIFY_CONTAINS(swapped.report(), "stepped in");
        VERIFY_CONTAINS(swapped.report(), "too close to call");
        const Edit next{Kind::HoldOffWithSpares, firstUnit(swapped.frame.record, true)};
        QCOMPARE(
            std::ranges::count(forkAt(swapped.run.history().all(), swapped.run.archive(), next).edit.spares,
                               swapped.fork.edit.unit),
            0);
    }

    void addedUnitsMakeUpANetworkThatWasTooSmall() {
        const Try grown(keptRun({.units = 3, .sources = 6}), {Kind::AddFresh, 0, 10});
        QCOMPARE(grown.frame.record.unitsInUse(), 6);
        VERIFY_CONTAINS(grown.report(), "lower (better)");

        const QTemporaryDir folder;
        exportResults(testing::savingOf(grown.run), folder.path());
        QCOMPARE(testing::readFile(folder.filePath("units.csv")).count('\n'), 1 + 13);
        for (const QByteArray& line :
             testing::readFile(folder.filePath("history.csv")).trimmed().split('\n')) {
            QCOMPARE(line.count(','), 9 + 13);
        }
        VERIFY_CONTAINS(testing::readFile(folder.filePath("summary.json")), "a try: add 10 units");
    }

    void aTryFromEarlierSharesThePastAndSettles_data() const {
        QTest::addColumn<int>("from");
        QTest::newRow("the start") << 0;
        QTest::newRow("the warm-up") << 55;
        QTest::newRow("the pruning") << 180;
        QTest::newRow("the trials") << last_.iteration - 5;
    }

    void aTryFromEarlierSharesThePastAndSettles() {
        QFETCH(const int, from);
        const Try idle(parent_, {Kind::AddIdle}, from);
        const Past past = idle.run.history().all();
        QVERIFY(std::ranges::equal(past.records.first(from + 1), parent_.history().upTo(from).records));
        for (int iteration = 0; const Record& record : past.records) {
            QCOMPARE(record.iteration, iteration++);
        }
        QCOMPARE(past.birthOf(20), from + 1);
        QCOMPARE(idle.frame.stop, StopReason::Converged);
        QCOMPARE(idle.frame.record.unitsInUse(), 6);
    }

    void aSeparatedRunBranchesFromBeforeItsSeparation() {
        const Try revived(keptRun({.units = 20, .sources = 6, .separate = true}),
                          {Kind::Revive, firstUnit(last_, false)});
        QCOMPARE(revived.fork.start.iteration, last_.iteration);
        QVERIFY(!revived.run.history().all().separationStart());
    }

    void aStoppedTryClaimsNothingOfTheCost() {
        const Fork fork = forkAt(parent_.history().all(), parent_.archive(), {Kind::AddFresh});
        Run run(std::make_shared<const Table>(parent_.table()), parent_.settings(), fork);
        run.finish(testing::alreadyStopped());
        VERIFY_CONTAINS(reportOnTry(fork.edit, last_.iteration, run.history().all(), run.frame()),
                        "stopped before");
    }

    void anEditThatMakesNoSenseIsRefused() {
        for (const Edit& edit :
             {Edit{Kind::Revive, firstUnit(last_, true)}, Edit{Kind::HoldOff, firstUnit(last_, false)},
              Edit{Kind::AddCopy, 20}, Edit{Kind::AddFresh, 0, Settings::mostUnits}}) {
            QVERIFY_THROWS_EXCEPTION(InputError, forkAt(parent_.history().all(), parent_.archive(), edit));
        }
    }

    void triesWorkWhenNothingIsLeft() {
        const Run noise =
            testing::finished(makeNoise({.rows = 500, .columns = 10}).table, {}, Archive::usualBudget);
        for (const Kind kind : {Kind::Revive, Kind::AddFresh, Kind::AddSaturated}) {
            VERIFY_CONTAINS(Try(noise, {kind}).report(), "did not survive");
        }
    }

    void aChangeWithinItsErrorIsTooCloseToCall() {
        QVERIFY(isTooCloseToCall({-9, 5}, Method::Nfa));
        QVERIFY(isTooCloseToCall({0.9, 0.01}, Method::Nfa));
        QVERIFY(!isTooCloseToCall({11, 5}, Method::Nfa));
    }

    void pruningOffHoldsWhatItSays() {
        const Run run = keptRun({.units = 20, .sources = 6, .prune = false});
        QCOMPARE(run.frame().record.unitStrength, std::vector<double>(20, 1));
        for (const Wiring& unit : run.frame().model->wiring()) {
            for (const Estimate weight : {unit.incoming.back(), unit.bias, unit.outgoing.front()}) {
                COMPARE_NEAR(weight.error, std::sqrt(1e-5), 1e-12);
            }
        }
        QVERIFY(std::ranges::none_of(run.history().records(), [](const Record& record) {
            return record.removedUnit || record.removedSource;
        }));
    }
};

QTEST_GUILESS_MAIN(TriesTest)
#include "tries_test.moc"
