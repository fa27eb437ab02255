#include "core/base/linear_algebra.h"
#include "core/inspect/study.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"
#include "tests/support/nfa_data.h"

#include <QJsonArray>

using namespace prunescope;
using testing::finished;

namespace {

Run keptRun(const Table& table, bool separates = false) {
    return finished(table, {.units = 20, .sources = 6, .separate = separates}, Archive::usualBudget);
}

std::vector<Index> liveUnits(const Frame& frame) {
    std::vector<Index> units = nfa::Roster(frame.record.units()).awake;
    std::erase_if(units, [&](Index unit) { return !frame.record.unitInUse[unit]; });
    return units;
}

/// A column for each unit, and then one of ones.
Eigen::MatrixXd outputsOf(const Snapshot& model, const std::vector<Index>& units) {
    const std::vector<Activity> all = model.activity(units);
    Eigen::MatrixXd outputs = Eigen::MatrixXd::Ones(std::ssize(all.front().output), std::ssize(units) + 1);
    for (Index j = 0; j < std::ssize(all); ++j) {
        outputs.col(j) = Eigen::VectorXf::Map(all[j].output.data(), outputs.rows()).cast<double>();
    }
    return outputs;
}

/// What least squares on the columns of `from` leaves of `target`.
double residualSquares(const Eigen::MatrixXd& from, const Eigen::VectorXd& target) {
    return (target - from * solveSymmetric(from.transpose() * from, from.transpose() * target)).squaredNorm();
}

double spreadOf(const Eigen::VectorXd& values) {
    return (values.array() - values.mean()).square().sum();
}

UnitStudy studyOf(const Run& run, Index unit) {
    return studyUnit(unit, std::make_shared<const Frame>(run.frame()), run.history().all(), run.archive());
}

} // namespace

class MeasuresTest : public QObject {
    Q_OBJECT

    Run run_ = keptRun(makeTeacher({}).table);
    Frame frame_ = run_.frame();

private slots:
    void theMisfitIsTheCostOfTheDataAlone() {
        // At the optimum, the noise variance is the mean squared error, so a cell costs ½ ln(2πe σ²).
        double misfit = 0;
        for (const double variance : frame_.record.noiseVariance) {
            misfit += 1000 * std::log(2 * std::numbers::pi * std::numbers::e * variance) / 2;
        }
        COMPARE_NEAR(frame_.record.costParts[0], misfit, 10.0);
    }

    void theSourcesCostTheirDivergenceFromThePrior() {
        double divergence = 0;
        for (const SourceEstimate& source : frame_.sources) {
            const double prior = frame_.record.sourceVariance[source.id];
            for (std::size_t row = 0; source.inUse && row < source.mean.size(); ++row) {
                const double ratio = source.sd[row] * source.sd[row] / prior;
                divergence += (ratio + source.mean[row] * source.mean[row] / prior - 1 - std::log(ratio)) / 2;
            }
        }
        // The prior's own uncertainty adds half a nat a source.
        COMPARE_NEAR(frame_.record.costParts[1], divergence + 3, 1.0);
    }

    void theUnitsPricesAndThatOfTheBiasesMakeUpTheWeights() {
        const QJsonObject q = run_.trainer().model({0, 1, 2, 3, 4, 5}).entries["posterior"].toObject();
        const double logSd = q["v_b"]["mean"].toDouble();
        const double precision = std::exp(2 * q["v_b"]["variance"].toDouble() - 2 * logSd);
        double total = 0;
        for (int k = 0; k < 12; ++k) {
            const double variance = q["b"]["variance"][k].toDouble();
            const double square = std::pow(q["b"]["mean"][k].toDouble() - q["m_b"]["mean"].toDouble(), 2) +
                                  variance + q["m_b"]["variance"].toDouble();
            total += square * precision / 2 + logSd - (std::log(variance) + 1) / 2;
        }
        for (const Price& price : frame_.model->prices()) {
            QVERIFY(price.paid > 0);
            total += price.paid;
        }
        COMPARE_NEAR(total, frame_.record.costParts[2], 1e-6);
    }

    void sharesAndSavingsFollowFromTheOutputs() {
        const std::vector<Index> live = liveUnits(frame_);
        const std::vector<Wiring> wiring = frame_.model->wiring();
        const std::vector<double>& noise = frame_.record.noiseVariance;
        std::vector<double> sent;
        for (const Index unit : live) {
            std::vector<Index> others = live;
            std::erase(others, unit);
            const Eigen::VectorXd output = outputsOf(*frame_.model, {unit}).col(0);
            const double left = residualSquares(outputsOf(*frame_.model, others), output);
            double lost = 0;
            sent.push_back(0);
            for (std::size_t k = 0; k < noise.size(); ++k) {
                const double square = std::pow(wiring[unit].outgoing[k].value, 2);
                lost += square * left / (2 * noise[k]);
                sent.back() += square * spreadOf(output) / 1000;
            }
            COMPARE_NEAR(frame_.model->prices()[unit].saved, lost, 0.01 * lost);
        }
        const double total = std::reduce(sent.begin(), sent.end()) + std::reduce(noise.begin(), noise.end());
        for (std::size_t j = 0; j < live.size(); ++j) {
            COMPARE_NEAR(double{frame_.record.unitShare[live[j]]}, sent[j] / total, 1e-4);
        }
    }

    void aSavingCountsTheRowsThatASnapshotLeavesOut() {
        const Index unit = liveUnits(frame_).front();
        const double whole = frame_.model->prices()[unit].saved;
        COMPARE_NEAR(run_.trainer().snapshot(RowSample(1000, 500), {})->prices()[unit].saved, whole,
                     0.25 * whole);
    }

    void weightsAreGivenForTheSourcesThatUsersSee() {
        const Frame separated = keptRun(makeTeacher({}).table, true).frame();
        for (const Frame* frame : {&std::as_const(frame_), &separated}) {
            for (const Index unit : liveUnits(*frame)) {
                const Wiring wiring = frame->model->wiring()[unit];
                double input = wiring.bias.value;
                for (const SourceEstimate& source : frame->sources) {
                    input += wiring.incoming[source.id].value * source.mean[7];
                }
                COMPARE_NEAR(double{frame->model->activity({&unit, 1}).front().input[7]}, input, 1e-4);
            }
        }
    }

    void heirsAreNamedOnlyWhenTheyReproduceTheOutput() {
        std::map<Fate::Cause, int> causes;
        for (Index unit = 0; unit < frame_.record.units(); ++unit) {
            if (const auto loss = studyOf(run_, unit).loss) {
                const Fate& fate = loss->fate;
                const Eigen::VectorXd healthy = outputsOf(*loss->healthy.frame->model, {unit}).col(0);
                const double fit =
                    1 - residualSquares(outputsOf(*frame_.model, fate.heirs), healthy) / spreadOf(healthy);
                COMPARE_NEAR(fate.measure, fit, 1e-6);
                QCOMPARE(fate.text().contains("no single cause"), fit < 0.9);
                QCOMPARE(fate.text().startsWith("Unit"), fit >= 0.9);
                ++causes[fate.cause];
            }
        }
        QCOMPARE(causes[Fate::Cause::Replaced] + causes[Fate::Cause::Unclear], 14);
    }

    void inNoiseNothingTakesOver() {
        const Run run = keptRun(makeNoise({.rows = 500, .columns = 10}).table);
        for (Index unit = 0; unit < 20; ++unit) {
            VERIFY_CONTAINS(studyOf(run, unit).storyText(run.table()), "no single cause");
        }
    }

    void aUnitThatFitsOneWildCellNamesItsRow() {
        for (const Index unit : liveUnits(frame_)) {
            QVERIFY(rowsServedBy(*frame_.model, unit).empty());
        }
        Table table = makeTeacher({}).table;
        table.columns[4].numbers[416] = 20;
        const Run run = keptRun(table);
        QStringList stories;
        for (const Index unit : liveUnits(run.frame())) {
            stories << studyOf(run, unit).storyText(run.table());
        }
        VERIFY_CONTAINS(stories.join('\n'), "It serves only row 417.");
    }
};

QTEST_GUILESS_MAIN(MeasuresTest)
#include "measures_test.moc"
