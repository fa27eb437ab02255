#include "core/analyse/fit.h"

#include "core/analyse/mapping.h"
#include "core/base/cancel.h"

#include <algorithm>

namespace prunescope {
namespace {

Eigen::ArrayXXd withoutGaps(const Eigen::ArrayXXd& cells) {
    return cells.isNaN().select(0, cells);
}

/// Straight lines in the space of `values` that cover most of its rows, along the one or two given axes. The
/// rest are 0.
std::vector<Eigen::MatrixXd> gridOver(const Eigen::MatrixXd& values, const std::vector<Index>& axes,
                                      Index linesEachWay) {
    const auto span = [&](Index axis, Index points) -> Eigen::VectorXd {
        std::vector<double> sample(values.col(axis).begin(), values.col(axis).end());
        const double margin = axes.size() == 1 ? 0.005 : 0.03; // the corners of a mesh hold few rows
        return Eigen::VectorXd::LinSpaced(points, quantileOf(sample, margin), quantileOf(sample, 1 - margin));
    };
    std::vector<Eigen::MatrixXd> lines;
    for (std::size_t along = 0; along < axes.size(); ++along) {
        const Index points = axes.size() == 1 ? 300 : 40;
        Eigen::MatrixXd line = Eigen::MatrixXd::Zero(points, values.cols());
        line.col(axes[along]) = span(axes[along], points);
        if (axes.size() == 1) {
            return {line};
        }
        for (const double offset : span(axes[1 - along], linesEachWay)) {
            line.col(axes[1 - along]).setConstant(offset);
            lines.push_back(line);
        }
    }
    return lines;
}

} // namespace

Fit fitOf(const Frame& frame, const Yardstick& yardstick, std::optional<Index> mostRows,
          const std::stop_token& stop) {
    constexpr Index mostListed = 20;
    const Mapping mapping(frame);
    const nfa::FactorModel pca = pcaBeside(frame, yardstick);
    const FrameRows sample = mostRows ? FrameRows::spread(frame, *mostRows) : FrameRows(frame);
    const Index columns = std::ssize(yardstick.columns);
    const Eigen::ArrayXd noise =
        Eigen::ArrayXd::Map(frame.noise.data(), columns) * Eigen::ArrayXd::Map(yardstick.sds.data(), columns);

    Fit fit{.coversEveryRow = sample.size() == yardstick.table->rows};
    Eigen::ArrayXXd squares =
        Eigen::ArrayXXd::Zero(3, columns); // of the cells, and of what the model and PCA leave of them
    for (const FrameRows& slice : sample.slices()) {
        throwIfCancelled(stop);
        const Eigen::MatrixXd cells = slice.cells(yardstick);
        const Eigen::ArrayXXd left = withoutGaps(cells - mapping(slice.sources()));
        squares.row(0) += withoutGaps(cells).square().colwise().sum();
        squares.row(1) += left.square().colwise().sum();
        squares.row(2) += withoutGaps(cells - pca.cellsAt(pca.scoresOf(cells))).square().colwise().sum();
        const Eigen::ArrayXXd misses = (left.rowwise() / noise.transpose()).square();
        for (Index i = 0; i < slice.size(); ++i) {
            const auto seen =
                static_cast<double>(std::max<Index>(1, columns - cells.row(i).array().isNaN().count()));
            Fit::BadRow& bad = fit.worstRows.emplace_back(
                Fit::BadRow{slice.tableRow(i), std::sqrt(misses.row(i).sum() / seen)});
            misses.row(i).maxCoeff(&bad.column);
        }
        std::ranges::stable_sort(fit.worstRows, std::greater{}, &Fit::BadRow::miss);
        fit.worstRows.resize(std::min(mostListed, std::ssize(fit.worstRows)));
    }
    const auto explainedOf = [](const Eigen::Array3d& sums) {
        return sums(0) > 0 ? Fit::Explained{1 - sums(1) / sums(0), 1 - sums(2) / sums(0)} : Fit::Explained();
    };
    for (Index k = 0; k < columns; ++k) {
        fit.columns.push_back(explainedOf(squares.col(k)));
    }
    fit.overall = explainedOf(squares.rowwise().sum());
    return fit;
}

ColumnFit columnFitOf(Index column, const Frame& frame, const Yardstick& yardstick) {
    const FrameRows sample = FrameRows::spread(frame, 1000);
    const nfa::FactorModel pca = pcaBeside(frame, yardstick);
    const Eigen::VectorXd byModel = Mapping(frame)(sample.sources()).col(column);
    const Eigen::VectorXd byPca = pca.cellsAt(pca.scoresOf(sample.cells(yardstick))).col(column);
    ColumnFit fit;
    for (Index i = 0; i < sample.size(); ++i) {
        fit.rows.push_back(sample.tableRow(i));
        fit.measured.push_back(yardstick.columns[column]->numbers[sample.tableRow(i)]);
        fit.isUnseen.push_back(std::isnan(yardstick.standardised(sample.tableRow(i), column)));
        fit.model.push_back(yardstick.restored(byModel(i), column));
        fit.pca.push_back(yardstick.restored(byPca(i), column));
    }
    return fit;
}

Surface surfaceOf(Index across, Index up, const Frame& frame, const Yardstick& yardstick) {
    const std::vector<Index> inUse = frame.idsInUse();
    const nfa::FactorModel pca = pcaBeside(frame, yardstick);
    if (inUse.empty() || inUse.size() > 2 || pca.loadings.cols() < std::ssize(inUse)) {
        return {};
    }
    const auto pathOf = [&](const Eigen::MatrixXd& cells) {
        Path path;
        for (Index i = 0; i < cells.rows(); ++i) {
            path.emplace_back(yardstick.restored(cells(i, across), across),
                              yardstick.restored(cells(i, up), up));
        }
        return path;
    };
    const FrameRows sample = FrameRows::spread(frame, 2000);
    const Mapping mapping(frame);
    Surface surface;
    for (const Eigen::MatrixXd& line : gridOver(sample.sources(), inUse, 9)) {
        surface.model.push_back(pathOf(mapping(line)));
    }
    const std::vector<Index> components =
        inUse.size() == 1 ? std::vector<Index>{0} : std::vector<Index>{0, 1};
    for (const Eigen::MatrixXd& line : gridOver(pca.scoresOf(sample.cells(yardstick)), components, 2)) {
        surface.pca.push_back(pathOf(pca.cellsAt(line)));
    }
    return surface;
}

} // namespace prunescope
