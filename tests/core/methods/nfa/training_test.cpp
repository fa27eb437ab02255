#include "core/base/cancel.h"
#include "core/methods/nfa/correlation_gain.h"
#include "core/methods/nfa/neighbour_start.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/separation.h"
#include "core/methods/nfa/start.h"
#include "tests/support/checks.h"
#include "tests/support/nfa_data.h"

using namespace prunescope;
using namespace prunescope::nfa;

namespace {

void advance(Training& training, State& state, int steps) {
    for (int step = 0; step < steps; ++step) {
        training.step(state);
    }
}

Eigen::VectorXd positionAfter(const Observations& data, std::uint32_t seed, int threads) {
    Training training(data, threads);
    State state = testing::start(training, 4, 10, seed);
    advance(training, state, 150);
    return state.fit.point.position;
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

    Observations data_ =
        testing::observe(testing::withGaps(makeTeacher({.rows = 300, .seed = 2}).table, 0.1));

private slots:
    void costNeverRises() {
        Training training(data_, 1);
        State state = testing::start(training, 5, 16, 0);
        const double first = state.cost();
        while (state.phase != Phase::Converged) {
            const double before = state.cost();
            training.step(state);
            QVERIFY(state.cost() <= before);
            QVERIFY(state.fit.point.position.allFinite());
        }
        Posterior gradient(state.fit.layout);
        COMPARE_NEAR(state.cost(),
                     CostFunction<double>(data_, 1).evaluate(state.posterior(), gradient.edit()).cost, 0.01);
        QVERIFY(state.cost() < first - 1000);
    }

    void warmUpHoldsTheSourcesAndThenTheVariances() {
        Training training(data_, 1);
        const State start = testing::start(training, 5, 16, 0);
        State state = start;
        const auto moved = [&](Group group) {
            return (state.posterior().mean(group) != start.posterior().mean(group)).any();
        };
        advance(training, state, 30);
        QVERIFY(moved(Group::A) && moved(Group::B) && !moved(Group::s));
        advance(training, state, 70);
        QVERIFY(moved(Group::s) && !moved(Group::v_B) && !moved(Group::v_x) && !moved(Group::v_s) &&
                !moved(Group::m_vB));
        advance(training, state, 2); // m_vB starts at its optimum, so it moves only once v_B has
        QVERIFY(moved(Group::v_B) && moved(Group::v_x) && moved(Group::v_s) && moved(Group::m_vB));
    }

    void theSeedAloneDecides() {
        const Observations tall = testing::observe(makeTeacher({.rows = 1700}).table);
        const Eigen::VectorXd position = positionAfter(tall, 1, 1);
        QVERIFY(position == positionAfter(tall, 1, 1));
        QVERIFY(position == positionAfter(tall, 1, 3));
        QVERIFY(position != positionAfter(tall, 2, 1));
    }

    void aCopyGoesOnExactlyEvenAfterCancelledSteps() {
        Training training(data_, 1);
        State original = testing::start(training, 5, 16, 0);
        advance(training, original, 95);
        State copy = original;
        while (original.phase != Phase::Converged) {
            training.step(original);
        }

        Training fresh(data_, 1);
        while (copy.phase != Phase::Converged) {
            QVERIFY_THROWS_EXCEPTION(Cancelled, fresh.step(copy, testing::alreadyStopped()));
            fresh.step(copy);
        }
        QCOMPARE(copy.iteration, original.iteration);
        QVERIFY(copy.fit.point.position == original.fit.point.position);
    }

    void startFindsKnownPrincipalComponents() {
        constexpr Index rows = 2000;
        constexpr Index columns = 40;
        Random random(4);
        const auto scores = random.gaussians<Eigen::MatrixXd>(rows, 2);
        Eigen::MatrixXd loadings = Eigen::MatrixXd::Zero(2, columns);
        loadings.row(0).head(columns / 2).setConstant(2);
        loadings.row(1).tail(columns / 2).setConstant(0.5);
        const Observations data(scores * loadings, Eigen::ArrayXd::Zero(columns));

        const Eigen::MatrixXd found = principalScores(data, 5, random, {});
        QCOMPARE(found.cols(), 2);
        COMPARE_NEAR(found.col(0).squaredNorm() / rows, 1.0, 1e-9);
        for (Index i = 0; i < 2; ++i) {
            COMPARE_NEAR(found.col(i).normalized().dot(scores.col(i).normalized()), 1.0, 0.005);
        }
    }

    void noiseColumnsDoNotCrowdOutAWeakComponent() {
        Random random(8);
        auto cells = random.gaussians<Eigen::ArrayXXd>(2000, 8); // the last four stay noise
        const Eigen::ArrayXd strong = cells.col(0);
        const Eigen::ArrayXd weak = cells.col(1);
        cells.leftCols(4) << strong + 0.2 * weak, strong - 0.2 * weak, strong + 0.2 * weak,
            strong - 0.2 * weak;
        const Eigen::MatrixXd found = principalScores({cells, Eigen::ArrayXd::Zero(8)}, 2, random, {});
        COMPARE_NEAR(std::abs(found.col(1).normalized().dot(weak.matrix().normalized())), 1.0, 0.01);
    }

    void theNeighbourGraphBridgesSeparatePieces() {
        // Two straight stretches of one line, far apart.
        Eigen::ArrayXd along = Eigen::ArrayXd::LinSpaced(100, 0, 1);
        along.tail(50) += 5;
        Random random(0);
        const Eigen::MatrixXd found =
            neighbourScores({along.replicate(1, 2), Eigen::ArrayXd::Zero(2)}, 1, random, {});
        COMPARE_NEAR(std::abs(found.col(0).normalized().dot((along - along.mean()).matrix().normalized())),
                     1.0, 1e-4);
    }

    void fastIcaUnmixes() {
        Random random(6);
        const Eigen::MatrixXd sources =
            Eigen::MatrixXd::NullaryExpr(5000, 3, [&] { return std::sqrt(12) * (random.uniform() - 0.5); });
        const auto mixing = random.gaussians<Eigen::MatrixXd>(3, 3);
        const Eigen::MatrixXd both = (fastIca(sources * mixing.transpose(), random, {}) * mixing).cwiseAbs();
        COMPARE_NEAR(both.colwise().maxCoeff().minCoeff(), 1.0, 0.03);
        COMPARE_NEAR(both.sum(), 3.0, 0.2);
    }

    void aCopiedUnitIsHandedToItsTwin() {
        Training training(data_, 1);
        State state = testing::start(training, 3, 4);
        const Grouped<double> q(state.fit.layout, state.fit.point.position);
        q.mean(Group::A).row(3) = -q.mean(Group::A).row(1);
        q.mean(Group::a)(3) = -q.mean(Group::a)(1);
        const OutputMoments outputs = outputMoments(state.posterior(), 1, {});
        const Index first = unitsByExpendability(state.posterior(), data_, outputs).front();
        QVERIFY(first == 1 || first == 3);
        const Posterior without = removeUnit(state.posterior(), first, outputs);
        QVERIFY(without.view().mean(Group::B).col(first).isZero());
        COMPARE_NEAR((predictedMeans(without.view()) - predictedMeans(state.posterior())).abs().maxCoeff(),
                     0.0, 1e-3);
    }

    // One unit that is linear in two equal sources, and a constant: both gains have closed forms.
    void correlationGainMatchesItsClosedForm() {
        constexpr Index rows = 200;
        Posterior q(Layout({rows, 1, 2, 1}));
        for (const Group group : gaussianGroups) {
            q.edit().logVariance(group) = -40;
        }
        q.edit().mean(Group::A) = 1;
        q.edit().mean(Group::B) = 2;
        const Observations data(Eigen::ArrayXXd::Zero(rows, 1), Eigen::ArrayXd::Zero(1));
        // Λ = [5 4; 4 5] in each row, and h = 0 is uncorrelated with the constant.
        COMPARE_NEAR(correlationGain(q.view(), data, 1, {}), rows * std::log(25.0 / 9) / 2, 1e-6);

        q.edit().mean(Group::A) = 0;
        q.edit().mean(Group::a) = 20;
        // Now h = 1, so Λ = [T+1 T; T T+1] for [B b].
        COMPARE_NEAR(correlationGain(q.view(), data, 1, {}), std::log(201.0 * 201 / 401) / 2, 1e-3);
    }

    void aFlickerDoesNotSwitchAUnit() {
        const Shape shape{2, 2, 1, 1};
        Posterior q{Layout(shape)};
        Usage usage(shape);
        for (int iteration = 0; iteration < 20; ++iteration) {
            q.edit().mean(Group::B) = iteration % 2 == 0 ? 0.9 : 1.1;
            usage.observe(q.view());
            QVERIFY(usage.units().front());
        }
        q.edit().mean(Group::B) = 0.9;
        for (int iteration = 0; iteration < Usage::patience; ++iteration) {
            usage.observe(q.view());
        }
        QVERIFY(!usage.units().front());
    }
};

QTEST_APPLESS_MAIN(TrainingTest)
#include "training_test.moc"
