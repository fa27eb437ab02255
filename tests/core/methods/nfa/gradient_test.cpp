#include "tests/support/checks.h"
#include "tests/support/nfa_data.h"

using namespace prunescope;
using namespace prunescope::nfa;

namespace {

/// Far from any optimum and with large variances, so that every term of the cost matters.
Posterior randomPosterior(const Layout& layout) {
    Posterior q(layout);
    q.values = 0.7 * Random(5).gaussians<Eigen::VectorXd>(layout.size(), 1);
    for (const Group group : gaussianGroups) {
        q.edit().logVariance(group) -= 2.5;
    }
    q.edit().mean(Group::R).matrix().diagonal().array() += 2; // well away from singular
    return q;
}

constexpr int rows = 150; // one whole block and one padded
constexpr int sources = 3;

/// With `advanced`, a unit and a source are asleep and the prior is the mixture.
Layout layoutOf(int columns, int units, bool advanced) {
    const Shape shape{rows, columns, sources, units};
    constexpr std::array sleepers{Index{1}};
    return advanced ? Layout(shape, Roster(units).without(sleepers), Roster(sources).without(sleepers),
                             mixtureComponents)
                    : Layout(shape);
}

Observations observations(int columns, double gaps) {
    const Table table = testing::withGaps(makeTeacher({.rows = rows, .columns = columns}).table, gaps);
    return {testing::observe(table).values, Eigen::ArrayXd::LinSpaced(columns, 0, 1)};
}

} // namespace

class GradientTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<int>("columns");
        QTest::addColumn<int>("units");
        QTest::addColumn<double>("gaps");
        QTest::addColumn<bool>("advanced");
        QTest::newRow("more columns than units") << 7 << 4 << 0.0 << false;
        QTest::newRow("more units than columns") << 3 << 8 << 0.0 << false;
        QTest::newRow("with gaps") << 6 << 5 << 0.3 << false;
        QTest::newRow("sleepers and the mixture") << 6 << 5 << 0.0 << true;
        QTest::newRow("sleepers, the mixture and gaps") << 6 << 5 << 0.3 << true;
    }

    void matchesFiniteDifferences_data() {
        QTest::addColumn<int>("index");
        for (const Group group : allGroups) {
            QTest::newRow(std::string(symbol(group)).c_str()) << static_cast<int>(group);
        }
    }

    void matchesFiniteDifferences() {
        const QFETCH_GLOBAL(int, columns);
        const QFETCH_GLOBAL(int, units);
        const QFETCH_GLOBAL(double, gaps);
        const QFETCH_GLOBAL(bool, advanced);
        const QFETCH(int, index);
        const Observations data = observations(columns, gaps);
        CostFunction<double> cost(data, 1);
        Posterior q = randomPosterior(layoutOf(columns, units, advanced));
        Posterior gradient = q;
        Posterior unused = q;
        cost.evaluate(q.view(), gradient.edit());

        constexpr double step = 1e-5;
        const Layout::Place place = q.layout.place(static_cast<Group>(index));
        for (Index i = place.offset; i < place.offset + place.size; ++i) {
            const double value = q.values(i);
            q.values(i) = value + step;
            const double above = cost.evaluate(q.view(), unused.edit()).cost;
            q.values(i) = value - step;
            const double below = cost.evaluate(q.view(), unused.edit()).cost;
            q.values(i) = value;
            COMPARE_NEAR(gradient.values(i), (above - below) / (2 * step),
                         1e-6 * (1 + std::abs(gradient.values(i))));
        }
    }

    void floatAgreesWithDouble() {
        const QFETCH_GLOBAL(int, columns);
        const QFETCH_GLOBAL(int, units);
        const QFETCH_GLOBAL(double, gaps);
        const QFETCH_GLOBAL(bool, advanced);
        const Observations data = observations(columns, gaps);
        const Posterior q = randomPosterior(layoutOf(columns, units, advanced));
        Posterior exact = q;
        Posterior quick = q;
        const double cost = CostFunction<double>(data, 1).evaluate(q.view(), exact.edit()).cost;
        COMPARE_NEAR(CostFunction<float>(data, 1).evaluate(q.view(), quick.edit()).cost, cost, 1e-6 * cost);
        COMPARE_NEAR((quick.values - exact.values).norm(), 0.0, 1e-5 * exact.values.norm());
    }
};

QTEST_APPLESS_MAIN(GradientTest)
#include "gradient_test.moc"
