#include "core/examples/synthetic.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

#include <set>

using namespace prunescope;
using testing::finished;

namespace {

constexpr Settings offer{.units = 20, .sources = 6};
constexpr Index megabyte = Index{1} << 20U;

/// Of one unit and one source.
Record recordOf(int iteration, float share, bool unitIsOn, bool sourceIsOn = true) {
    return {.iteration = iteration,
            .stage = Stage::Pruning,
            .unitShare = {share},
            .unitInUse = {unitIsOn},
            .sourceInUse = {sourceIsOn}};
}

} // namespace

class ArchiveTest : public QObject {
    Q_OBJECT

private slots:
    void eventsTellHowAndWhenAUnitWasLastHealthy() {
        History history;
        for (int i = 0; const float share : {0.1F, 0.4F, 0.1F, 0.21F, 0.2F, 0.05F}) {
            history.append(recordOf(i++, share, true));
        }
        history.append(recordOf(6, 0, false, false));
        Record revival = recordOf(7, 0.02F, true);
        revival.isEdit = true;
        history.append(revival);
        history.append(recordOf(8, 0.015F, true));
        Record removal = recordOf(9, 0, false);
        removal.removedUnit = 0;
        history.append(removal);

        QStringList events;
        for (const Event& event : history.all().events) {
            events << QString("%1 %2 %3")
                          .arg(event.iteration)
                          .arg(event.part == Part::Unit ? "unit" : "source", event.how().data());
        }
        QCOMPARE(
            events.join(", "),
            "6 unit faded, 6 source faded, 7 unit brought back, 7 source came back, 9 unit removed by trial");
        QCOMPARE(history.upTo(6).wentOff(0).value_or(Event()).lastHealthy, 3);
        QCOMPARE(history.all().wentOff(0).value_or(Event()).lastHealthy, 8); // of its second life
        QVERIFY(!history.upTo(5).wentOff(0));
        QVERIFY(!history.upTo(8).wentOff(0));
    }

    void keptMomentsGiveTheFramesThatWereLive() {
        Run run(std::make_shared<const Table>(makeTeacher({.rows = 200}).table), offer, {},
                Archive::usualBudget);
        std::vector<Frame> live;
        for (; !run.stopReason(); run.step()) {
            live.push_back(run.frame());
        }
        for (const Frame& then : live) {
            const Frame again = run.archive().momentBy(then.record.iteration).model->frame(then.record);
            QCOMPARE(again.noise, then.noise);
            for (const SourceEstimate& source : then.sources) {
                QCOMPARE(again.sources[source.id].mean, source.mean);
                QCOMPARE(again.sources[source.id].sd, source.sd);
            }
        }
    }

    void aTightBudgetHoldsAndKeepsTheMomentsAroundEachEvent() {
        constexpr Index budget = 10 * megabyte;
        const Table table = makeTeacher({}).table;
        Run run(std::make_shared<const Table>(table), offer, {}, {budget});
        for (; !run.stopReason(); run.step()) {
            QVERIFY(run.archive().bytes() + 2 * run.history().bytes() <= budget);
        }
        const Archive& archive = run.archive();
        std::set<const Snapshot*> kept; // moments that share one take no room
        for (const Moment& moment : archive.moments()) {
            kept.insert(moment.model.get());
        }
        QVERIFY(kept.size() < run.history().records().size() / 8);
        for (const Event& event : run.history().all().events) {
            for (const int iteration : {event.lastHealthy, event.iteration - 1, event.iteration}) {
                QCOMPARE(archive.momentBy(iteration).iteration, iteration);
            }
        }
        QCOMPARE(archive.moments().back().iteration, run.frame().record.iteration);
        QVERIFY(run.history().records() == finished(table, offer).history().records());
    }

    void aLongTableBranchesFromItsNearestEarlierCheckpoint() {
        const auto table = std::make_shared<const Table>(makeTeacher({.rows = 12'000}).table);
        const Settings settings{.units = 8, .sources = 3, .maxIterations = 140};
        Run run(table, settings, {}, Archive::usualBudget);
        run.finish();
        QCOMPARE(run.frame().rows.step(), 3);
        const Fork fork = forkAt(run.history().upTo(139), run.archive(), {Edit::Kind::AddIdle});
        QCOMPARE(fork.start.iteration, 125);
        // An idle unit changes no prediction, so all 12,000 rows must fit as they did.
        const Run branch(table, settings, fork);
        const auto& records = branch.history().records();
        QCOMPARE(records.size(), 127U);
        COMPARE_NEAR(records[126].costParts[0], records[125].costParts[0], 20.0);
        COMPARE_NEAR(records[126].costParts[1], records[125].costParts[1], 0.1);
    }
};

QTEST_GUILESS_MAIN(ArchiveTest)
#include "archive_test.moc"
