#include "core/base/cancel.h"
#include "core/nfa/start.h"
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
    State state = training.start(4, 10, seed);
    advance(training, state, 150);
    return state.point.position;
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

    Observations data_ =
        testing::observe(testing::withGaps(makeTeacher({.rows = 300, .seed = 2}).table, 0.1));

private slots:
    void costNeverRises() {
        Training training(data_, 1);
        State state = training.start(5, 16, 0);
        const double first = state.point.cost;
        while (state.phase != Phase::Converged) {
            const double before = state.point.cost;
            training.step(state);
            QVERIFY(state.point.cost <= before);
            QVERIFY(state.point.position.allFinite());
        }
        Posterior gradient(state.layout);
        COMPARE_NEAR(state.point.cost,
                     CostFunction<double>(data_, 1).evaluate(state.posterior(), gradient.edit()).cost, 0.01);
        QVERIFY(state.point.cost < first - 1000);
    }

    void warmUpHoldsTheSourcesAndThenTheVariances() {
        Training training(data_, 1);
        const State start = training.start(5, 16, 0);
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
        State original = training.start(5, 16, 0);
        advance(training, original, 95);
        State copy = original;
        advance(training, original, 200);

        Training fresh(data_, 1);

        for (int step = 0; step < 200; ++step) {
            QVERIFY_THROWS_EXCEPTION(Cancelled, fresh.step(copy, testing::alreadyStopped()));
            fresh.step(copy);
        }
        QCOMPARE(copy.iteration, original.iteration);
        QVERIFY(copy.point.position == original.point.position);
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
