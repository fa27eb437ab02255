#include "core/analyse/fit.h"
#include "core/analyse/meaning.h"
#include "core/analyse/recovery.h"
#include "core/analyse/sweep.h"
#include "core/methods/nfa/linear_models.h"
#include "core/store/exports.h"
#include "core/table/time_axis.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"
#include "tests/support/nfa_data.h"
#include "tests/support/tables.h"

#include <QTemporaryDir>

using namespace prunescope;
using namespace prunescope::testing;

namespace {

Yardstick yardstickFor(const Run& run) {
    return yardstickOf(run.sharedTable(), run.data(), run.settings().sources);
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void factorAnalysisFindsEachColumnsNoiseDespiteGaps() {
        const Table table = makeLinear({.rows = 4000, .noise = 0.3, .noiseColumns = 1}).table;
        const nfa::FactorModel model = nfa::fitFactors(observe(withGaps(table, 0.2)), 3, {});
        for (Index k = 0; k < 13; ++k) {
            COMPARE_NEAR(1 / std::sqrt(model.precision(k)), k < 12 ? 0.3 / std::sqrt(1.09) : 1, 0.03);
        }
    }

    void onLinearDataTheLinearModelIsAsGood() {
        const auto score =
            holdoutScoreOf(finished(makeLinear({}).table, {.holdout = 0.1})).value_or(HoldoutScore());
        COMPARE_NEAR(score.error, score.linearError, 0.004);
        COMPARE_NEAR(score.linearError, 0.12, 0.02);
    }

    void theLinearModelShowsWhatAStarvedModelMisses() {
        const Run starved = finished(makeLinear({}).table, {.units = 1, .sources = 1, .holdout = 0.1});
        const auto score = holdoutScoreOf(starved).value_or(HoldoutScore());
        QCOMPARE(score.factors, 3);
        COMPARE_NEAR(score.linearError, 0.12, 0.02);
        QVERIFY(score.error > 0.5);
    }

    void pcaExplainsWhatItsEigenvaluesSay() {
        const Run run = finished(makeTeacher({}).table, {});
        const Eigen::MatrixXd cells = observe(run.table()).values;
        const Eigen::VectorXd eigenvalues = symmetricEigen(cells.transpose() * cells).values;
        const Fit fit = fitOf(run.frame(), yardstickFor(run), std::nullopt);
        COMPARE_NEAR(fit.overall.pca, eigenvalues.head(3).sum() / eigenvalues.sum(), 1e-6);
        // The noise is 1% of the variance, and three sources for twelve columns take a quarter of it for
        // signal.
        COMPARE_NEAR(fit.overall.model, 1 - 0.75 * 0.01, 0.001);
    }

    void aRowThatBreaksThePatternFitsWorst() {
        Table table = makeTeacher({.columns = 20}).table;
        table.columns[6].numbers[412] += 1.2;
        const Run run = finished(table, {});
        const Fit::BadRow worst = fitOf(run.frame(), yardstickFor(run), std::nullopt).worstRows.front();
        QCOMPARE(worst.row, 412);
        QCOMPARE(worst.column, 6);
    }

    void responsesAreInTheColumnsOwnUnits() {
        Table table = makeLinear({.columns = 6, .sources = 1, .noise = 0.05}).table;
        std::ranges::transform(table.columns[0].numbers, table.columns[0].numbers.begin(),
                               [](double x) { return 500 + 40 * x; });
        const Run run = finished(table, {.sources = 2});
        const Frame frame = run.frame();
        const Yardstick yardstick = yardstickFor(run);
        const std::vector<double> curve = responseTo(frame.sources.front(), frame).columns[0];
        // From the 1st percentile of a Gaussian to the 99th.
        COMPARE_NEAR(std::abs(yardstick.restored(curve.back(), 0) - yardstick.restored(curve.front(), 0)),
                     2 * 2.326 * 40, 15.0);
        COMPARE_NEAR(meaningOf(frame).effects[frame.sources.front().id].back().share, 1.0, 0.06);
    }

    void theSnrIsThatOfTheBestMatch() {
        Frame frame{.record = {.stage = Stage::Pruning}, .rows = RowSample(5000)};
        Random random(0);
        std::vector<double> truth;
        frame.sources = {{.id = 0}, {.id = 1}};
        for (int row = 0; row < 5000; ++row) {
            truth.push_back(random.gaussian());
            const double noisy = truth.back() + 0.1 * random.gaussian();
            const double other = random.gaussian();
            frame.sources[0].mean.push_back(0.6 * noisy + 0.8 * other);
            frame.sources[1].mean.push_back(-0.8 * noisy + 0.6 * other);
        }
        COMPARE_NEAR(recoveryOf(truth, frame).snr, 10 * std::log10(101), 0.3);
        frame.record.stage = Stage::Separation;
        QCOMPARE(recoveryOf(truth, frame).source, 1);
        COMPARE_NEAR(recoveryOf(truth, frame).snr, -10 * std::log10(1 - 0.64 / 1.0064), 0.3);
    }

    void findsTheTimeAxis() {
        const auto tableWith = [](const QByteArray& name, const QByteArrayList& times) {
            QByteArray text = name + ",x\n";
            for (Index row = 0; row < times.size(); ++row) {
                text += times[row] + ',' + QByteArray::number(row * row % 7) + '\n';
            }
            return parseTable(text);
        };
        const Table stamps =
            tableWith("stamp", {"1700000000", "1700000010", "1700000015", "1700000040", "1700000041"});
        QCOMPARE(TimeAxis(stamps).title(), "stamp, from 1700000000");
        QCOMPARE(TimeAxis(stamps).placeOf(3), 40.0);
        QCOMPARE(TimeAxis(stamps).rowNear(14), 2);
        const Table days = tableWith("day", {"30/01/2024", "31/01/2024", "01/02/2024"});
        QCOMPARE(TimeAxis(days).title(), "day");
        const Table visits = tableWith("day", {"2024-01-30", "2024-03-01", "2024-01-30"});
        QCOMPARE(TimeAxis(visits).title(), "Row");
        const Table births = tableWith("day", {"1984-01-30", "2001-03-01", "1990-07-12"});
        QCOMPARE(TimeAxis(births).title(), "Row");
        const Table oneDay = tableWith("day", {"30/01/2024", "30/01/2024", "30/01/2024"});
        QCOMPARE(TimeAxis(oneDay).title(), "Row");
    }

    void hiddenCellsReachNeitherFit() {
        const Run run = finished(makeTeacher({}).table, {.holdout = 0.1});
        const Fit fit = fitOf(run.frame(), yardstickFor(run), std::nullopt);
        // Three sources for eleven seen cells take a little more of the noise than for twelve.
        COMPARE_NEAR(fit.overall.model, 1 - 0.72 * 0.01, 0.001);
        const auto hidden =
            std::ranges::find_if(run.data().values, [](double cell) { return std::isnan(cell); });
        QVERIFY(std::isnan(yardstickFor(run).standardised(hidden - run.data().values.begin(), 0)));
    }

    void aColumnThatRisesAndFallsHasNoDirection() {
        Table table = makeLinear({.columns = 6, .sources = 1, .noise = 0.05}).table;
        std::ranges::transform(table.columns[0].numbers, table.columns[0].numbers.begin(),
                               [](double x) { return x * x; });
        const Run run = finished(table, {.sources = 1});
        const QString text = meaningOf(run.frame()).strongestText(0, yardstickFor(run));
        VERIFY_CONTAINS(text, table.columns[0].name + "\u00a0↕");
        QCOMPARE(text.count(u'↕'), 1);
    }

    void aSweepClaimsOnlyWhatItTried() {
        const auto verdictOf = [](int first, int last) {
            Sweep sweep = Sweep::over(Part::Unit, first, last);
            for (const int offer : sweep.offers) {
                sweep.points.push_back({.offered = offer, .cost = {100.0 * std::max(0, 6 - offer)}});
            }
            return sweep.verdict();
        };
        QCOMPARE(verdictOf(1, 10), "The cost stops improving at 6 units.");
        QCOMPARE(verdictOf(10, 16), "The cost stops improving at 10 units or fewer.");
        QCOMPARE(verdictOf(1, 46), "The cost stops improving at 7 units, or as early as 5.");
        QCOMPARE(verdictOf(1, 4), "The cost is still falling at 4 units. Try more.");
        VERIFY_CONTAINS(verdictOf(6, 6), "Widen the range");
        QCOMPARE(Sweep::over(Part::Unit, 1, 20).offers.back(), 20);
    }

    void rowsAreNotExportedWithoutTheirSources() {
        const Run run = finished(makeLinear({}).table, {});
        const QTemporaryDir folder;
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 exportRows(run.table(), run.frame(RowSample(run.table().rows, 100)),
                                            std::array<Index, 1>{3}, folder.filePath("rows.csv")));
    }
};

QTEST_APPLESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
