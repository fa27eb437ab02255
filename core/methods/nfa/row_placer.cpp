#include "core/methods/nfa/row_placer.h"

#include "core/base/parallel.h"
#include "core/methods/nfa/row_solver.h"

#include <array>
#include <atomic>

namespace prunescope::nfa {
namespace {

/// A row with gaps is tried from its nearest landmark, the nearest of every 2nd, of every 4th, … These are
/// about its 1st, 2nd and 4th nearest, and need no sorting.
constexpr std::array<Index, 9> strides{1, 2, 4, 8, 16, 32, 64, 128, 256};

Index nearestOfEvery(Index stride, const auto& distances) {
    const Index first = stride / 2 % distances.size(); // so that strides share no landmark
    Index nearest = 0;
    distances(Eigen::seq(first, Eigen::last, stride)).minCoeff(&nearest);
    return first + stride * nearest;
}

/// The network was fitted to each row at its home, so the odds against other places are overstated. Their
/// logarithms are divided by this; anything from 4 to 16 measured about the same.
constexpr double temperature = 8;

/// The optima that one row has led to, a column each. One that is reached often counts as often.
class Optima {
public:
    explicit Optima(Index columns) : means_(columns, most), variances_(columns, most), costs_(most) {}

    void add(const RowSolver& solved) {
        means_.col(count_) = solved.outputs().transpose();
        variances_.col(count_) = solved.outputVariances();
        costs_(count_++) = solved.costOfBasin();
    }

    void repeatFirst() { ++timesFirst_; }

    /// The moments of the mixture, about the first optimum.
    void mixInto(Doubt& doubt, Index row) const {
        const auto costs = costs_.head(count_);
        Eigen::VectorXd weights = ((costs.minCoeff() - costs) / (2 * temperature)).exp();
        weights(0) *= timesFirst_;
        weights /= weights.sum();
        const Eigen::VectorXd mean = means_.leftCols(count_) * weights;
        doubt.shifts.row(row) = mean - means_.col(0);
        doubt.variances.row(row) =
            (variances_.leftCols(count_) + (means_.leftCols(count_).colwise() - mean).cwiseAbs2()) * weights;
    }

private:
    static constexpr Index most = 1 + std::ssize(strides);

    Eigen::MatrixXd means_;
    Eigen::MatrixXd variances_;
    Eigen::ArrayXd costs_;
    Index count_ = 0;
    double timesFirst_ = 1;
};

} // namespace

RowPlacer::RowPlacer(PlainNetwork network, Eigen::VectorXd precision, std::vector<std::vector<Bump>> priors,
                     Eigen::MatrixXd starts)
    : network_(std::move(network)), precision_(std::move(precision)), priors_(std::move(priors)),
      starts_(std::move(starts)), landmarks_(network_.outputs(network_.hidden(starts_))),
      landmarkSquares_(landmarks_.cwiseAbs2()) {}

RowPlacer::Evidence RowPlacer::evidenceOf(const Eigen::MatrixXd& rows) const {
    const auto isGap = rows.transpose().array().isNaN();
    const Eigen::MatrixXd cells = isGap.select(0, rows.transpose());
    const Eigen::MatrixXd precision = isGap.select(0, precision_.replicate(1, rows.rows()));
    // Σ_k τ_k (x_k − landmark_k)², less the part that is the same for every landmark
    return {cells, precision, landmarkSquares_ * precision - 2 * landmarks_ * precision.cwiseProduct(cells)};
}

Placement RowPlacer::place(const Eigen::MatrixXd& rows) const {
    Placement all{Eigen::MatrixXd(rows.rows(), starts_.cols()), Eigen::MatrixXd(rows.rows(), starts_.cols()),
                  Eigen::ArrayXXd::Zero(rows.rows(), rows.cols()), Eigen::ArrayXd::Zero(rows.rows())};
    if (priors_.empty()) {
        return all;
    }
    const auto [cells, precision, distances] = evidenceOf(rows);
    RowSolver solver(network_, priors_);
    for (Index i = 0; i < rows.rows(); ++i) {
        solver.solve(cells.col(i), precision.col(i), starts_.row(nearestOfEvery(1, distances.col(i))));
        all.means.row(i) = solver.sources;
        all.sds.row(i) = solver.sds();
        all.leverages.row(i) = solver.leverages(precision.col(i));
        all.priorSquares(i) = solver.priorSquare;
    }
    return all;
}

Doubt RowPlacer::doubtAbout(const Eigen::MatrixXd& rows, const Eigen::MatrixXd& homes) const {
    Doubt doubt{Eigen::ArrayXXd::Zero(rows.rows(), rows.cols()),
                Eigen::ArrayXXd::Zero(rows.rows(), rows.cols())};
    if (priors_.empty() || !rows.hasNaN()) {
        return doubt;
    }
    const Evidence evidence = evidenceOf(rows);
    RowSolver home(network_, priors_);
    RowSolver other(network_, priors_);
    for (Index i = 0; i < rows.rows(); ++i) {
        if (!rows.row(i).hasNaN()) {
            continue;
        }
        Optima optima(rows.cols());
        home.solve(evidence.cells.col(i), evidence.precision.col(i), homes.row(i));
        optima.add(home);
        for (const Index stride : strides) {
            const Index start = nearestOfEvery(stride, evidence.distances.col(i));
            // A landmark that fits about as badly as its distance from home predicts would only lead back
            // there.
            const double misfit = evidence.precision.col(i).dot(
                (evidence.cells.col(i) - landmarks_.row(start).transpose()).cwiseAbs2());
            if (home.squaredDistanceTo(starts_.row(start)) <
                2 * (misfit + static_cast<double>(starts_.cols()))) {
                optima.repeatFirst();
            } else {
                other.solve(evidence.cells.col(i), evidence.precision.col(i), starts_.row(start));
                optima.add(other);
            }
        }
        optima.mixInto(doubt, i);
    }
    return doubt;
}

void forEachRowSlice(Index rows, int threads, const Progress& progress,
                     const std::function<void(Index, Index)>& work) {
    constexpr Index rowsAtOnce = 128;
    const Index slices = piecesOf(rows, rowsAtOnce);
    std::atomic<Index> begun = 0;
    forEachChunk(slices, threads, [&](Index slice, int thread) {
        const Index done = begun++;
        thread == 0 ? progress.reach(done, slices) : throwIfCancelled(progress.stop); // one thread shows it
        work(slice * rowsAtOnce, std::min(rowsAtOnce, rows - slice * rowsAtOnce));
    });
}

} // namespace prunescope::nfa
