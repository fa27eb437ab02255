#include "core/examples/examples.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/sampled_cost.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/nfa_data.h"

#include <numbers>

using namespace prunescope;
using namespace prunescope::nfa;
using Eigen::ArrayXXd;

namespace {

/// Σ ln N(offset; 0, exp(2 logSd)), from the squared offsets.
double logDensity(const ArrayXXd& squares, const ArrayXXd& logSd) {
    const ArrayXXd v = logSd.replicate(squares.rows() / logSd.rows(), squares.cols() / logSd.cols());
    const ArrayXXd terms = -squares / (2 * (2 * v).exp()) - v - std::log(2 * std::numbers::pi) / 2;
    return terms.isNaN().select(0, terms).sum();
}

/// ln q − ln p for one draw of every unknown, straight from the model's definition.
double drawCost(PosteriorView q, const Observations& data, Random& random) {
    using enum Group;
    std::map<Group, ArrayXXd> drawn;
    double cost = 0;
    for (const Group group : gaussianGroups) {
        const ArrayXXd offset =
            q.variance(group).sqrt() * random.gaussians<ArrayXXd>(q.mean(group).rows(), q.mean(group).cols());
        drawn[group] = q.mean(group) + offset;
        cost += logDensity(offset.square(), q.logVariance(group) / 2);
    }
    const Index rows = q.shape().rows;
    const ArrayXXd inputs =
        (drawn[s].matrix() * drawn[A].matrix().transpose()).array() + drawn[a].transpose().replicate(rows, 1);
    const ArrayXXd outputs = (inputs.tanh().matrix() * drawn[B].matrix().transpose()).array() +
                             drawn[b].transpose().replicate(rows, 1);
    cost -= logDensity((data.values - outputs).square().rowwise() + data.rounding.transpose(),
                       drawn[v_x].transpose());
    cost -= logDensity(drawn[s].square(), drawn[v_s].transpose());
    cost -= logDensity(drawn[A].square(), ArrayXXd::Zero(1, 1));
    cost -= logDensity(drawn[B].square(), drawn[v_B].transpose());
    for (const auto& [group, centre, spread] :
         {std::tuple{a, m_a, v_a}, {b, m_b, v_b}, {v_x, m_vx, v_vx}, {v_s, m_vs, v_vs}, {v_B, m_vB, v_vB}}) {
        const ArrayXXd vague = ArrayXXd::Constant(1, 1, std::log(100));
        cost -= logDensity((drawn[group] - drawn[centre].value()).square(), drawn[spread]);
        cost -= logDensity(drawn[centre].square(), vague) + logDensity(drawn[spread].square(), vague);
    }
    return cost;
}

/// With every source awake, as model.json gives it.
Posterior whole(PosteriorView q) {
    Posterior result{Layout(q.shape())};
    for (const Group group : weightGroups) {
        result.edit().mean(group) = q.mean(group);
        result.edit().logVariance(group) = q.logVariance(group);
    }
    const auto [mean, variance] = sourceMoments(q);
    result.edit().mean(Group::s) = mean;
    result.edit().logVariance(Group::s) = variance.log();
    return result;
}

Estimate plainSampling(PosteriorView q, const Observations& data) {
    constexpr int draws = 400;
    Random random(7);
    Eigen::ArrayXd costs(draws);
    std::ranges::generate(costs, [&] { return drawCost(q, data, random); });
    return {costs.mean(), std::sqrt((costs - costs.mean()).square().mean() / (draws - 1))};
}

} // namespace

class SamplingTest : public QObject {
    Q_OBJECT

private slots:
    void trainedCostIsTrue_data() {
        QTest::addColumn<Table>("table");
        QTest::addColumn<int>("sources");
        QTest::addColumn<double>("natsPerCell");
        QTest::newRow("teacher") << makeTeacher({}).table << 6 << 0.005;
        QTest::newRow("teacher with gaps")
            << testing::withGaps(makeTeacher({.seed = 1}).table, 0.2) << 6 << 0.005;
        QTest::newRow("noise") << makeNoise({.rows = 500, .columns = 10}).table << 6 << 0.005;
        for (const std::uint32_t seed : {1, 2, 3}) { // how far the sleeping units have sunk differs widely
            QTest::addRow("noise %u", seed)
                << makeNoise({.rows = 500, .columns = 10, .seed = seed}).table << 6 << 0.005;
        }
        QTest::newRow("penguins") << examples()[1].table() << 3 << 0.03;
        QTest::newRow("penguins with the year") << readTable(":/examples/penguins.csv") << 4 << 0.03;
    }

    void trainedCostIsTrue() {
        const QFETCH(Table, table);
        const QFETCH(int, sources);
        const QFETCH(double, natsPerCell);
        const Observations data = testing::observe(table);
        const State state = testing::trainToEnd(data, sources, 20);
        const Posterior q = whole(state.posterior());
        Posterior gradient = q;
        // Sleepers leave the loop over rows, which may not shift the cost by more than a nat or two.
        COMPARE_NEAR(state.cost(), CostFunction<double>(data, 1).evaluate(q.view(), gradient.edit()).cost,
                     2.0);

        const Estimate truth = plainSampling(q.view(), data);
        COMPARE_NEAR(state.cost(), truth.value, natsPerCell * data.counts.sum() + 2 * truth.error);

        const Estimate reported = sampleCost(state.posterior(), data, 0, 2);
        COMPARE_NEAR(reported.value, truth.value, 4 * std::hypot(reported.error, truth.error));
    }

    // With tiny variances the moments of tanh are exact, so even a lost constant or hyperprior would show.
    void everyTermIsThere() {
        const Observations data =
            testing::observe(testing::withGaps(makeTeacher({.rows = 6, .columns = 3}).table, 0.1));
        Posterior q(Layout({6, 3, 2, 3}));
        q.values = 0.5 * Random(3).gaussians<Eigen::VectorXd>(q.layout.size(), 1);
        for (const Group group : gaussianGroups) {
            q.edit().logVariance(group) -= 12;
        }
        Posterior gradient = q;
        const Estimate truth = plainSampling(q.view(), data);
        QVERIFY(truth.error < 0.3);
        COMPARE_NEAR(CostFunction<double>(data, 1).evaluate(q.view(), gradient.edit()).cost, truth.value,
                     3 * truth.error);
    }
};

QTEST_APPLESS_MAIN(SamplingTest)
#include "sampling_test.moc"
