#include "core/analyse/verdict.h"
#include "core/examples/synthetic.h"
#include "core/methods/nfa/observations_of.h"
#include "core/methods/nfa/sample.h"
#include "core/store/run_file.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"

#include <QTemporaryDir>

#include <set>

using namespace prunescope;
using testing::finished;

namespace {

/// Of the reconstruction, from the cells before their noise was added.
double errorOf(const Run& run, const Synthetic& made) {
    const Table cells = restoredTable(run.trainer().reconstruction(), run.scales());
    const auto truth = std::span(made.truth.columns).last(cells.columns.size());
    std::vector<double> misses;
    for (std::size_t k = 0; k < truth.size(); ++k) {
        for (Index row = 0; row < cells.rows; ++row) {
            misses.push_back(cells.columns[k].numbers[row] - truth[k].numbers[row]);
        }
    }
    return statisticsOf(misses).sd;
}

nfa::Sample sampleOf(const Table& table) {
    const Dataset data = prepareDataset(table, true);
    auto sample = nfa::sampleOf(observationsOf(data), data.sample);
    return sample ? std::move(*sample) : throw std::runtime_error("the table has no sample");
}

} // namespace

/// A long table is trained on a sample of its rows, and then on all.
class LongTableTest : public QObject {
    Q_OBJECT

    Synthetic made_ = makeTeacher({.rows = 16'000, .columns = 6, .sources = 2, .units = 3, .gaps = 0.02});
    std::shared_ptr<const Table> table_ = std::make_shared<const Table>(made_.table);
    Settings settings_{.units = 8, .sources = 3, .start = StartChoice::Components, .threads = 1};
    Run whole_ = finished(made_.table, settings_, Archive::usualBudget);

    int lastOnSample() const {
        return std::ranges::find(whole_.history().records(), 0, &Record::sampleRows)->iteration - 1;
    }

private slots:
    void theDefaultsCountATeacherExactly() {
        const Frame frame = finished(makeTeacher({.rows = 40'000}).table, {}).frame();
        QCOMPARE(verdictOn(frame).answer, "6 of 40 hidden units and 3 of 10 sources are in use");
        QCOMPARE(frame.stop, StopReason::Converged);
        QCOMPARE(frame.record.sampleRows, 0);
    }

    void aSourceTooWeakForTheSampleIsFoundInTheWhole() {
        // Six columns share 4% of their variance.
        const Synthetic made = makeNoise({.rows = 40'000, .columns = 7});
        Table table = made.table;
        const std::vector<double> source = table.columns.back().numbers;
        table.columns.pop_back();
        QCOMPARE(finished(table, {}).frame().record.sourcesInUse(), 0);
        for (Column& column : table.columns) {
            std::ranges::transform(column.numbers, source, column.numbers.begin(),
                                   [](double noise, double shared) { return noise + 0.2 * shared; });
        }
        const Run run = finished(table, {});
        const Frame frame = run.frame(run.everyRow());
        QCOMPARE(frame.record.sourcesInUse(), 1);
        // The best estimate has r² = 6 × 0.2² / (1 + 6 × 0.2²).
        COMPARE_NEAR(std::pow(testing::correlation(frame.sources[0].mean, source), 2), 0.194, 0.015);
    }

    void theSamplesCostStandsForTheTables() {
        const auto& records = whole_.history().records();
        QVERIFY(records.front().sampleRows > 4000 && records.front().sampleRows < 5500);
        COMPARE_NEAR(records[lastOnSample()].cost / (6 * 16'000), records.back().cost / (6 * 16'000), 0.02);
    }

    void aRunThatStopsOnItsSampleStillFitsEveryRow() {
        Settings cut = settings_;
        cut.maxIterations = lastOnSample();
        const Run run = finished(made_.table, cut);
        VERIFY_CONTAINS(verdictOn(run.frame()).advice, "sample of");
        QVERIFY(errorOf(run, made_) < 0.1); // the noise
        COMPARE_NEAR(errorOf(run, made_), errorOf(whole_, made_), 0.005);
        QCOMPARE(run.filling().mean.size(), whole_.filling().mean.size());
        const Frame shown = run.frame();
        const Frame all = run.frame(run.everyRow());
        for (Index i = 0; i < 4000; ++i) {
            QCOMPARE(shown.sources[0].mean.at(i),
                     all.sources[all.placeOf(shown.sources[0].id)].mean.at(shown.rows[i]));
        }
        cut.separate = true;
        QCOMPARE(finished(made_.table, cut).frame().record.sampleRows, 0);
    }

    void savingOrStoppingAtTheChangeOverLeavesNoTrace() {
        const QTemporaryDir folder;
        Settings shared = settings_;
        shared.threads = 2;
        Run run(table_, shared);
        while (run.history().records().back().iteration < lastOnSample()) {
            run.step();
        }
        run.step(testing::alreadyStopped());
        writeRunFile({{{}, table_, table_}, {accessTo(run)}}, folder.filePath("run"));
        Run reopened = std::move(readRunFile(folder.filePath("run")).runs.front());
        reopened.finish();
        QVERIFY(reopened.history().records() == whole_.history().records());
    }

    void aTryFromTheSampleEndsOnEveryRow() {
        Run branch(table_, whole_.settings(),
                   forkAt(whole_.history().upTo(lastOnSample()), whole_.archive(), {Edit::Kind::AddIdle}));
        QVERIFY(branch.frame().record.sampleRows > 0);
        branch.finish();
        QCOMPARE(branch.frame().record.sampleRows, 0);
        QCOMPARE(branch.frame().record.unitsInUse(), whole_.frame().record.unitsInUse());
    }

    void noDeadUnitReplacesOneThatIsHeldOff() {
        Table table = makeNoise({.rows = 11'000, .columns = 5}).table;
        const std::vector<double> source = makeNoise({.rows = 11'000, .seed = 1}).table.columns[0].numbers;
        for (Column& column : table.columns) {
            std::ranges::transform(column.numbers, source, column.numbers.begin(), std::plus());
        }
        const Run run = finished(table, settings_, Archive::usualBudget);
        const Record& last = std::ranges::find(run.history().records(), 0, &Record::sampleRows)[-1];
        QCOMPARE(last.unitsInUse(), 1);
        Run branch(run.sharedTable(), run.settings(),
                   forkAt(run.history().upTo(last.iteration), run.archive(),
                          {Edit::Kind::HoldOff, last.liveUnits().front()}));
        branch.finish();
        QCOMPARE(branch.frame().record.unitsInUse(), 0);
    }

    void theSampleHasRowsOfEveryTurn() const {
        const std::vector<Index> rows = sampleOf(made_.table).rows;
        QCOMPARE(std::set(rows.begin(), rows.end()).size(), rows.size());
        for (Index turn = 0; turn < 4; ++turn) {
            QVERIFY(std::ranges::count_if(rows, [turn](Index row) { return row % 4 == turn; }) > 1100);
        }
    }

    void rareCellsAndRareValuesAreNotMissed() const {
        Table table = made_.table;
        const std::vector<Index> usual = sampleOf(table).rows;
        std::ranges::fill(table.columns[0].numbers, NAN);
        std::ranges::fill(table.columns[1].numbers, 0);
        for (Index row = 0, rare = 0; rare < 30; ++row) {
            if (std::ranges::count(usual, row) == 0) {
                table.columns[0].numbers[row] = static_cast<double>(++rare);
            }
        }
        Index unseen = table.rows - 1;
        while (std::ranges::count(usual, unseen) > 0) {
            --unseen;
        }
        table.columns[1].numbers[unseen] = 1;
        table.columns[1].numbers[0] = 1e-6; // so that its rounding is next to nothing
        const nfa::Sample sample = sampleOf(table);
        QCOMPARE(sample.data.counts(0), 30);
        COMPARE_NEAR(sample.data.rounding(1), 1.0, 0.01);
        QVERIFY(sample.data.rounding(2) < 1e-6);
    }
};

QTEST_GUILESS_MAIN(LongTableTest)
#include "long_table_test.moc"
