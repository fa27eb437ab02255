#include "core/base/cancel.h"
#include "core/base/random.h"
#include "core/optim/lbfgs.h"
#include "tests/support/checks.h"

#include <deque>
#include <limits>

using namespace prunescope;
using Eigen::MatrixXd;
using Eigen::VectorXd;

namespace {

/// An objective with an optimiser on it.
struct Descent {
    optim::Objective objective;
    optim::Point point;
    optim::Lbfgs optimiser;
    optim::Scratch scratch;

    Descent(const decltype(objective.evaluate)& evaluate, const VectorXd& start)
        : objective{evaluate, [](Eigen::VectorXf&) {}}, point{start, start} {
        point.cost = evaluate(point.position, point.gradient);
    }

    bool step() { return optimiser.step(objective, point, scratch); }

    void run(int steps) {
        while (steps-- > 0 && step()) {
        }
    }
};

double rosenbrock(const VectorXd& x, VectorXd& gradient) {
    const double valley = x(1) - x(0) * x(0);
    gradient << -400 * x(0) * valley - 2 * (1 - x(0)), 200 * valley;
    return 100 * valley * valley + (1 - x(0)) * (1 - x(0));
}

/// ½ Σ curvature (x − 1)²
auto bowl(const VectorXd& curvature) {
    return [curvature](const VectorXd& x, VectorXd& gradient) {
        gradient = curvature.array() * (x.array() - 1);
        return gradient.dot((x.array() - 1).matrix()) / 2;
    };
}

} // namespace

class LbfgsTest : public QObject {
    Q_OBJECT

private slots:
    void findsRosenbrocksMinimumGoingOnlyDown() {
        Descent descent(rosenbrock, Eigen::Vector2d(-1.2, 1));
        for (int step = 0; step < 1000; ++step) {
            const double before = descent.point.cost;
            descent.step();
            QVERIFY(descent.point.cost <= before);
        }
        COMPARE_NEAR(descent.point.position(0), 1.0, 1e-5);
        COMPARE_NEAR(descent.point.position(1), 1.0, 1e-5);
    }

    // The textbook update H ← (I − ρ s yᵀ) H (I − ρ y sᵀ) + ρ s sᵀ on dense matrices, well past the memory's
    // length.
    void movesAsDenseBfgsDoes() {
        constexpr Index size = 30;
        Descent descent(bowl(VectorXd::LinSpaced(size, 0.1, 50)), Random(1).gaussians<VectorXd>(size, 1));
        std::deque<std::pair<VectorXd, VectorXd>> pairs;
        const MatrixXd identity = MatrixXd::Identity(size, size);
        for (int step = 0; step < 25; ++step) {
            MatrixXd inverse = identity;
            if (!pairs.empty()) {
                inverse *= pairs.back().first.dot(pairs.back().second) / pairs.back().second.squaredNorm();
            }
            for (const auto& [s, y] : pairs) {
                const MatrixXd left = identity - s * y.transpose() / s.dot(y);
                inverse = left * inverse * left.transpose() + s * s.transpose() / s.dot(y);
            }
            const optim::Point before = descent.point;
            QVERIFY(descent.step());
            pairs.emplace_back(descent.point.position - before.position,
                               descent.point.gradient - before.gradient);
            COMPARE_NEAR((pairs.back().first.normalized() + (inverse * before.gradient).normalized()).norm(),
                         0.0, 1e-4);
            if (pairs.size() > optim::Lbfgs::memory) {
                pairs.pop_front();
            }
        }
    }

    void needsOneStepWithTheTrueInverseHessian() {
        const Eigen::Vector3d curvature(1e-3, 1, 1e6);
        Descent descent(bowl(curvature), VectorXd::Zero(3));
        descent.objective.precondition = [&](Eigen::VectorXf& v) {
            v.array() /= curvature.array().cast<float>();
        };
        QVERIFY(descent.step());
        COMPARE_NEAR((descent.point.position.array() - 1).abs().maxCoeff(), 0.0, 1e-6);
    }

    void holdsWhatThePreconditionerZeroes() {
        Descent descent(rosenbrock, Eigen::Vector2d(0.5, 3));
        descent.objective.precondition = [](Eigen::VectorXf& v) { v(0) = 0; };
        descent.run(50);
        QVERIFY(descent.point.position(0) == 0.5);
        COMPARE_NEAR(descent.point.position(1), 0.25, 1e-6);
    }

    void limitsEachMove() {
        Descent descent(bowl(VectorXd::Ones(2)), Eigen::Vector2d(101, 11));
        QVERIFY(descent.step());
        QCOMPARE(descent.point.position(0), 101 - optim::Lbfgs::longestMove);
    }

    void rejectsWhatIsNotFinite_data() {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        QTest::addColumn<double>("cost");
        QTest::addColumn<double>("slope");
        QTest::newRow("NaN cost") << std::nan("") << -1.0;
        QTest::newRow("cost of minus infinity") << -infinity << -1.0;
        QTest::newRow("NaN gradient") << -10.0 << std::nan("");
        QTest::newRow("infinite gradient") << -10.0 << infinity;
    }

    void rejectsWhatIsNotFinite() {
        const QFETCH(double, cost);
        const QFETCH(double, slope);
        Descent descent(
            [&](const VectorXd& x, VectorXd& gradient) {
                gradient(0) = x(0) < 0.5 ? -1 : slope;
                return x(0) < 0.5 ? -x(0) : cost;
            },
            VectorXd::Zero(1));
        descent.run(100);
        QVERIFY(!descent.step());
        QVERIFY(descent.point.position(0) < 0.5);
        COMPARE_NEAR(descent.point.cost, -0.5, 1e-6);
    }

    void aStepThatThrowsLeavesNoTrace() {
        Descent whole(rosenbrock, Eigen::Vector2d(-1.2, 1));
        Descent broken = whole;
        whole.run(20);
        broken.run(10);
        broken.objective.evaluate = [](const VectorXd&, VectorXd&) -> double { throw Cancelled(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, broken.step());
        broken.objective.evaluate = rosenbrock;
        broken.run(10);
        QVERIFY(broken.point.position == whole.point.position);
    }

    void threadsDoNotChangeTheResult() {
        Descent one(bowl(VectorXd::LinSpaced(20'000, 0.1, 50)), VectorXd::Zero(20'000));
        Descent three = one;
        three.objective.threads = 3;
        one.run(20);
        three.run(20);
        QVERIFY(one.point.position == three.point.position);
    }
};

QTEST_APPLESS_MAIN(LbfgsTest)
#include "lbfgs_test.moc"
