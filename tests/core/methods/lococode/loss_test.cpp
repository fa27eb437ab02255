#include "core/base/random.h"
#include "core/methods/lococode/measures.h"
#include "core/optim/adam.h"
#include "tests/support/checks.h"

#include <numeric>

using namespace prunescope;
using namespace prunescope::lococode;

namespace {

using Exact = NetworkOf<double>;

constexpr Floors noFloors{0, 0, 0, 0};

Exact randomNetwork(Index columns, Index units, Random& random) {
    return {columns, units, 0.7 * random.gaussians<Eigen::ArrayXXd>(Exact{columns, units}.values.size(), 1)};
}

/// Written out from the definition, apart from the code under test.
Eigen::VectorXd outputsOf(const Exact& network, const Eigen::VectorXd& x) {
    Eigen::VectorXd y = network.out().row(network.units);
    for (Index i = 0; i < network.units; ++i) {
        const double input = network.in().col(i).head(x.size()).matrix().dot(x) + network.in()(x.size(), i);
        y += network.out().row(i).matrix().transpose() / (1 + std::exp(-input));
    }
    return y;
}

/// The central difference of valueAt(network) along one weight.
auto slopeOf(Exact network, Index weight, const auto& valueAt) -> decltype(valueAt(network)) {
    constexpr double step = 1e-5;
    network.values(weight) += step;
    const auto above = valueAt(network);
    network.values(weight) -= 2 * step;
    return (above - valueAt(network)) / (2 * step);
}

std::vector<int> allRows(const Cells& cells) {
    std::vector<int> rows(cells.rows());
    std::ranges::iota(rows, 0);
    return rows;
}

Terms termsOf(const Exact& network, const Cells& cells, const Penalty& penalty) {
    Batch<double> batch;
    batch.forward(network, cells, allRows(cells));
    const Terms weights = WeightTerms(network, penalty).values();
    const auto rows = static_cast<double>(cells.rows());
    return {batch.misses().square().sum() / rows, weights.t1 + batch.codeTerms(penalty.floors).sum() / rows,
            weights.t2};
}

double lossOf(const Exact& network, const Cells& cells, const Penalty& penalty) {
    const Terms terms = termsOf(network, cells, penalty);
    const Terms factors = penalty.factors(network.columns);
    return terms.error + factors.t1 * terms.t1 + factors.t2 * terms.t2;
}

} // namespace

class LossTest : public QObject {
    Q_OBJECT

private slots:
    // T1 = Σ_w ln Σ_k J²  and  T2 = N ln Σ_k (Σ_w |J| / √(Σ_k J²))²,  with J = ∂y_k/∂w
    void withoutFloorsThePenaltyIsThePublishedOne() {
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            Random random(seed);
            const Exact network = randomNetwork(2 + seed % 4, 1 + seed % 5, random);
            const Cells cells{random.gaussians<Eigen::ArrayXXf>(network.columns, 1)};
            const Eigen::VectorXd x = cells.values.cast<double>();
            Eigen::ArrayXXd jacobian(network.columns, network.values.size());
            for (Index weight = 0; weight < jacobian.cols(); ++weight) {
                jacobian.col(weight) =
                    slopeOf(network, weight, [&](const Exact& moved) { return outputsOf(moved, x); });
            }
            const Eigen::ArrayXXd norms = jacobian.square().colwise().sum();
            const double t1 = norms.log().sum();
            const double t2 =
                static_cast<double>(jacobian.cols()) *
                std::log((jacobian.abs().rowwise() / norms.row(0).sqrt()).rowwise().sum().square().sum());

            const Terms ours = termsOf(network, cells, {.units = network.units, .floors = noFloors});
            const double withoutWeights = static_cast<double>(network.units) * x.array().square().log().sum();
            COMPARE_NEAR(ours.t1 + withoutWeights, t1, 1e-4);
            COMPARE_NEAR(ours.t2, t2, 1e-4);
        }
    }

    void theGradientMatchesFiniteDifferences_data() {
        QTest::addColumn<double>("gaps");
        QTest::addColumn<double>("t1");
        QTest::addColumn<double>("t2");
        QTest::newRow("whole") << 0.0 << 1.0 << 1.0;
        QTest::newRow("gaps") << 0.3 << 1.0 << 1.0;
        QTest::newRow("T1 alone") << 0.0 << 2.0 << 0.0;
        QTest::newRow("T2 alone") << 0.0 << 0.0 << 3.0;
    }

    void theGradientMatchesFiniteDifferences() {
        QFETCH(const double, gaps);
        QFETCH(const double, t1);
        QFETCH(const double, t2);
        Random random(3);
        const Exact network = randomNetwork(5, 7, random);
        const Cells cells{Eigen::ArrayXXf::NullaryExpr(5, batchRows, [&] {
            return random.uniform() < gaps ? NAN : static_cast<float>(random.gaussian());
        })};
        const Penalty penalty{0.46, t1, t2, 6, {.strength = 1.7}};
        Batch<double> batch;
        Exact gradient{network.columns, network.units};
        batch.forward(network, cells, allRows(cells));
        batch.backward(network, penalty, gradient);
        for (Index weight = 0; weight < network.values.size(); ++weight) {
            const double slope =
                slopeOf(network, weight, [&](const Exact& moved) { return lossOf(moved, cells, penalty); });
            COMPARE_NEAR(gradient.values(weight), slope, 1e-6);
        }
    }

    void t2IgnoresSignsAndPunishesOverlap() {
        Random random(4);
        const Penalty penalty{.units = 2};
        const auto t2Of = [&](const Exact& network) { return WeightTerms(network, penalty).values().t2; };
        Exact network = randomNetwork(4, 2, random);
        const double before = t2Of(network);
        for (double& weight : network.values) {
            weight = random.uniform() < 0.5 ? -weight : weight;
        }
        QCOMPARE(t2Of(network), before);

        // Two units of two columns each, which share none, one and both. They stay at right angles in the
        // last.
        std::vector<double> values;
        for (const Eigen::Array4d& second : {Eigen::Array4d(0, 0, 2, 2), {0, 2, 2, 0}, {2, -2, 0, 0}}) {
            network.out().row(0) << 2, 2, 0, 0;
            network.out().row(1) = second;
            values.push_back(t2Of(network));
        }
        QVERIFY(values[0] < values[1] && values[1] < values[2]);
    }

    void aGapEntersAtTheMeanAndHasNoError() {
        Random random(5);
        const Exact network = randomNetwork(3, 2, random);
        const Cells cells{Eigen::Array3f(1, NAN, -2)};
        const Eigen::VectorXd y = outputsOf(network, Eigen::Vector3d(1, 0, -2));
        COMPARE_NEAR(termsOf(network, cells, {.units = 2}).error,
                     std::pow(y(0) - 1, 2) + std::pow(y(2) + 2, 2), 1e-12);
    }

    void aUnitsPenaltyIsWhatTheCostLosesWithoutIt() {
        Random random(6);
        const Exact exact = randomNetwork(4, 3, random);
        Network network{4, 3, exact.values.cast<float>()};
        const Cells cells{random.gaussians<Eigen::ArrayXXf>(4, 50)};
        const Penalty penalty{0.46, 1, 1, 3};
        const Measures with = measure(network, cells, penalty, RowSample(cells.rows()));
        COMPARE_NEAR(with.cost() + with.emptyLoss, lossOf(exact, cells, penalty), 1e-4);
        const double paid = unitPenalties(network, penalty, with)(1);
        network.out().row(1) = 0;
        network.in()(4, 1) = -50;
        const Terms without = measure(network, cells, penalty, RowSample(cells.rows())).terms;
        COMPARE_NEAR(paid, with.terms.t1 + with.terms.t2 - without.t1 - without.t2, 1e-4);
    }

    void adamsFirstStepIsItsRateAndItFindsAMinimum() {
        optim::Adam adam;
        const Eigen::Array2f curvature(1000, 0.001F);
        Eigen::ArrayXf position = Eigen::Array2f(1, -1);
        adam.step(position, curvature * position, 0.02);
        COMPARE_NEAR(position(0), 0.98, 1e-5);
        COMPARE_NEAR(position(1), -0.98, 1e-5);
        for (int step = 0; step < 500; ++step) {
            adam.step(position, curvature * position, 0.02 * (1 - step / 500.0));
        }
        QVERIFY(position.abs().maxCoeff() < 1e-3);
    }
};

QTEST_GUILESS_MAIN(LossTest)
#include "loss_test.moc"
