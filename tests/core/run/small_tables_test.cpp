#include "core/analyse/verdict.h"
#include "core/base/random.h"
#include "core/examples/synthetic.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

using namespace prunescope;
using testing::finished;

namespace {

/// Each factor has five items of its own, as in a questionnaire.
Table study(int rows, int factors, double loading, std::uint32_t seed) {
    Table table = makeNoise({.rows = rows, .columns = 5 * factors, .seed = seed}).table;
    Random random(seed, Random::Stream::Sampling);
    for (int row = 0; row < rows; ++row) {
        for (int factor = 0; factor < factors; ++factor) {
            const double score = random.gaussian();
            for (Column& item : std::span(table.columns).subspan(Index{5} * factor, 5)) {
                item.numbers[row] = loading * score + std::sqrt(1 - loading * loading) * item.numbers[row];
            }
        }
    }
    return table;
}

} // namespace

/// With few rows, what is on offer must not decide what is found.
class SmallTablesTest : public QObject {
    Q_OBJECT

private slots:
    void aStudysFactorsAreFoundWhateverIsOffered() {
        for (const std::uint32_t seed : {0, 1, 2}) {
            const Table table = study(100, 3, 0.7, seed);
            for (const Settings& offer :
                 {Settings{.units = 3, .sources = 3}, Settings(), Settings{.units = 200}}) {
                QCOMPARE(finished(table, offer).frame().record.sourcesInUse(), 3);
            }
        }
    }

    void theTimelineShowsASourceComingBack() {
        const Run run = finished(study(100, 3, 0.7, 0), {});
        const auto events = run.history().all().events;
        QVERIFY(std::ranges::any_of(events, [](const Event& event) {
            return event.part == Part::Source && event.kind == Event::Kind::CameBack;
        }));
    }

    void noiseOfAnySizeGivesNothing() {
        for (const auto& [rows, columns] : {std::pair{20, 5}, {50, 30}, {100, 15}, {200, 25}, {40, 60}}) {
            const Record last =
                finished(makeNoise({.rows = rows, .columns = columns}).table, {}).frame().record;
            QCOMPARE(last.unitsInUse() + last.sourcesInUse(), 0);
        }
    }

    void whatIsOfferedAndUnusedIsFree() {
        const Table table = makeTeacher({.rows = 500, .columns = 10, .sources = 2, .units = 4}).table;
        const Run few = finished(table, {.units = 8, .sources = 4});
        const Run many = finished(table, {.units = 80, .sources = 9});
        QCOMPARE(inUseText(many.frame().record), inUseText(few.frame().record));
        QVERIFY(many.trainer().measuredCost({}).value > few.trainer().measuredCost({}).value + 100);
        COMPARE_NEAR(many.trainer().fairCost({}).value, few.trainer().fairCost({}).value, 0.002 * 500 * 10);
    }

    void restartsDoNotPreferACurledFit() {
        const Table table = makeTeacher({.rows = 50, .columns = 60}).table;
        QCOMPARE(finished(table, {.sources = 8, .restarts = 4}).frame().record.sourcesInUse(), 3);
    }

    // Five items that correlate at r give −½ T ln det R in likelihood, of which the weights take a part.
    void theMarginGrowsWithTheEvidence() {
        for (const int rows : {100, 400}) {
            const Frame frame = finished(study(rows, 1, 0.7, 1), {}).frame();
            const double likelihood = -rows / 2.0 * std::log((1 + 4 * 0.49) * std::pow(1 - 0.49, 4));
            QCOMPARE(frame.record.sourcesInUse(), 1);
            COMPARE_NEAR(frame.margins.kept.value_or(0), 0.85 * likelihood, 0.35 * likelihood);
            VERIFY_CONTAINS(verdictOn(frame).margins, "The weakest source is kept by");
        }
    }

    void theWordsClaimNoMoreThanIsKnown() {
        Frame frame{.record = {.stage = Stage::Checking,
                               .unitInUse = {true, true, true, false},
                               .sourceInUse = {true, true, true, false}},
                    .stop = StopReason::Converged,
                    .noise = std::vector(9, 0.5),
                    .unexplained = 0.25,
                    .margins = {40, 1.5, true}};
        VERIFY_CONTAINS(verdictOn(frame).advice, "A fourth source is possible");
        frame.record.sourceInUse.pop_back();
        VERIFY_CONTAINS(verdictOn(frame).drivers, "at least 3 sources");
        frame.record.unitInUse = frame.record.sourceInUse = {false, false};
        VERIFY_CONTAINS(verdictOn(frame).advice, "correlate");
        frame.margins = {};
        VERIFY_CONTAINS(verdictOn(frame).advice, "share no structure");
    }
};

QTEST_GUILESS_MAIN(SmallTablesTest)
#include "small_tables_test.moc"
