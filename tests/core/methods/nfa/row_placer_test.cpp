#include "core/methods/nfa/row_placer.h"
#include "tests/support/checks.h"

using namespace prunescope;
using namespace prunescope::nfa;

namespace {

constexpr double noise = 0.03;

RowPlacer placerOn(const PlainNetwork& network, const Eigen::MatrixXd& starts) {
    return {network, Eigen::VectorXd::Constant(network.out.cols(), 1 / (noise * noise)),
            std::vector(starts.cols(), std::vector<Bump>{{.sd = 1}}), starts};
}

/// The mean and variance of the last column, given the first, by summing the posterior over these sources.
std::pair<double, double> summedMoments(const PlainNetwork& network, const Eigen::MatrixXd& grid,
                                        double seen) {
    const Eigen::ArrayXXd cells = network.outputs(network.hidden(grid));
    Eigen::ArrayXd weights =
        (-(((cells.col(0) - seen) / noise).square() + grid.rowwise().squaredNorm().array()) / 2).exp();
    weights /= weights.sum();
    const double mean = (weights * cells.rightCols<1>()).sum();
    return {mean, (weights * (cells.rightCols<1>() - mean).square()).sum()};
}

} // namespace

/// A row of two columns, whose second is a gap.
class RowPlacerTest : public QObject {
    Q_OBJECT

    static void compareWithTheSum(const PlainNetwork& network, const Eigen::MatrixXd& grid, double seen) {
        const RowPlacer placer = placerOn(network, grid);
        const Eigen::MatrixXd row{{seen, NAN}};
        const Eigen::MatrixXd home = placer.place(row).means;
        const Doubt doubt = placer.doubtAbout(row, home);
        const auto [mean, variance] = summedMoments(network, grid, seen);
        // A few starts share out the weight only roughly.
        COMPARE_NEAR(network.outputs(network.hidden(home))(0, 1) + doubt.shifts(0, 1), mean,
                     std::sqrt(variance) / 2);
        COMPARE_NEAR(std::sqrt(doubt.variances(0, 1) / variance), 1.0, 0.15);
    }

private slots:
    void aRowThatFitsInTwoPlacesIsFilledBetweenThem() {
        // The first column is a hump, the same at s and −s, and the second rises with s.
        const PlainNetwork network{.in = Eigen::MatrixXd{{1, 1}},
                                   .bias = Eigen::RowVector2d(1, -1),
                                   .out = Eigen::MatrixXd{{1, 1}, {-1, 1}},
                                   .columnBias = Eigen::RowVector2d::Zero()};
        compareWithTheSum(network, Eigen::VectorXd::LinSpaced(1000, -3, 3), 1);
    }

    void sourcesThatTradeOffLeaveTheGapUncertain() {
        // The first column is nearly the sources' sum, and the second their difference.
        const PlainNetwork network{.in = Eigen::MatrixXd{{0.1, 0.1}, {0.1, -0.1}},
                                   .bias = Eigen::RowVector2d::Zero(),
                                   .out = 10 * Eigen::MatrixXd::Identity(2, 2),
                                   .columnBias = Eigen::RowVector2d::Zero()};
        const Eigen::VectorXd side = Eigen::VectorXd::LinSpaced(200, -4, 4);
        Eigen::MatrixXd grid(200 * 200, 2);
        grid << side.replicate(200, 1), side.transpose().replicate(200, 1).reshaped();
        compareWithTheSum(network, grid, 0.5);
    }
};

QTEST_APPLESS_MAIN(RowPlacerTest)
#include "row_placer_test.moc"
