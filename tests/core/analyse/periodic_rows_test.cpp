#include "core/analyse/application.h"
#include "core/analyse/holdout.h"
#include "core/examples/synthetic.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

using namespace prunescope;

namespace {

/// Two instruments take turns. Each has loadings of its own, and the second is the noisier.
Table inTurns(int rows) {
    Table table = makeLinear({.rows = rows, .columns = 6, .sources = 1, .noise = 0.05}).table;
    const Table second =
        makeLinear({.rows = rows, .columns = 6, .sources = 1, .noise = 0.2, .seed = 1}).table;
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
        for (Index row = 1; row < rows; row += 2) {
            table.columns[k].numbers[row] = second.columns[k].numbers[row];
        }
    }
    return table;
}

} // namespace

/// No sample of rows may miss a kind of row that comes round regularly.
class PeriodicRowsTest : public QObject {
    Q_OBJECT

    Settings settings_{.units = 6, .sources = 2, .start = StartChoice::Components, .maxIterations = 200};
    Table table_ = inTurns(40'000);

private slots:
    void aSampleHasItsShareOfEveryTurn() {
        for (const Index total : {2001, 4000, 24'000, 100'000, 168'000}) {
            const std::vector<Index> rows = RowSample(total, 2000).list();
            QVERIFY(rows.size() > 1000 && rows.size() <= 2000 && rows.back() < total);
            QVERIFY(std::ranges::adjacent_find(rows, std::greater_equal{}) == rows.end());
            for (const Index period : {2, 3, 4, 7, 12, 24}) {
                const double expected = static_cast<double>(rows.size()) / static_cast<double>(period);
                for (Index turn = 0; turn < period; ++turn) {
                    const auto count =
                        std::ranges::count_if(rows, [&](Index row) { return row % period == turn; });
                    COMPARE_NEAR(static_cast<double>(count), expected, 4 * std::sqrt(expected));
                }
            }
        }
        QCOMPARE(RowSample(3, 3).list(), std::vector<Index>({0, 1, 2}));
    }

    void aColumnsSampleHasBothKinds() {
        std::vector<double> numbers(20'000);
        std::ranges::generate(numbers, [next = 0]() mutable { return next++ % 2; });
        COMPARE_NEAR(statisticsOf(sampleOf(numbers, 1000)).mean, 0.5, 0.06);
    }

    void oneTrainingRowInAHundredIsUnusual() {
        const Application applied = applyTo(testing::finished(table_, settings_), table_, {});
        const auto unusual =
            std::ranges::count_if(applied.scores, [&](double score) { return score > applied.threshold; });
        COMPARE_NEAR(static_cast<double>(unusual), 400.0, 80.0);
    }

    void theLinearBaselineDoesNotMindTheOrder() {
        Settings settings = settings_;
        settings.holdout = 0.05;
        Table apart = table_;
        for (std::size_t k = 0; k < apart.columns.size(); ++k) {
            for (Index row = 0; row < apart.rows; ++row) {
                apart.columns[k].numbers[row / 2 + row % 2 * apart.rows / 2] = table_.columns[k].numbers[row];
            }
        }
        const auto errorOf = [](const Run& run) {
            return holdoutScoreOf(run).value_or(HoldoutScore{NAN, NAN}).linearError;
        };
        COMPARE_NEAR(errorOf(testing::finished(table_, settings)) /
                         errorOf(testing::finished(apart, settings)),
                     1.0, 0.1);
    }
};

QTEST_GUILESS_MAIN(PeriodicRowsTest)
#include "periodic_rows_test.moc"
