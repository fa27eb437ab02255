#include "core/analyse/inference.h"

#include "core/base/parallel.h"
#include "core/nfa/row_placer.h"

#include <atomic>

namespace prunescope {
namespace {

/// Wilson and Hilferty's cube root, which makes a χ² about Gaussian, so that rows with more gaps can be
/// compared.
double scoreOf(double square, double cells) {
    const double variance = 2 / (9 * cells);
    return cells > 0 ? (std::cbrt(square / cells) - 1 + variance) / std::sqrt(variance) : NAN;
}

} // namespace

Inference infer(const Frame& frame, const Eigen::VectorXd& noise, const Eigen::MatrixXd& rows, int threads,
                const Progress& progress) {
    constexpr Index sliceRows = nfa::RowPlacer::rowsAtOnce;
    const Mapping network = Mapping::pruned(frame);
    const std::vector<Index> ids = frame.idsInUse();
    std::vector<std::vector<Bump>> priors;
    std::ranges::transform(ids, std::back_inserter(priors),
                           [&](Index id) { return frame.sources[frame.placeOf(id)].prior; });
    std::optional<nfa::RowPlacer> placer; // an autoencoder needs none, since its units read the cells
    if (!network.isAutoencoder) {
        placer.emplace(network, priors, RowSample::spread(frame, 1000).sources()(Eigen::all, ids));
    }

    const auto blank = [&](Index columns) -> Eigen::MatrixXd {
        return Eigen::MatrixXd::Zero(rows.rows(), columns);
    };
    Inference all{blank(std::ssize(ids)), blank(std::ssize(ids)), blank(rows.cols()), blank(rows.cols()),
                  blank(1)};
    const Index slices = piecesOf(rows.rows(), sliceRows);
    std::atomic<Index> begun = 0;
    forEachChunk(slices, threads, [&](Index chunk, int thread) {
        const Index done = begun++;
        thread == 0 ? progress.reach(done, slices) : throwIfCancelled(progress.stop); // one thread shows it
        const Index first = chunk * sliceRows;
        const Index count = std::min(sliceRows, rows.rows() - first);
        const auto isGap = rows.middleRows(first, count).array().isNaN();
        const Eigen::MatrixXd cells = isGap.select(0, rows.middleRows(first, count));
        const Eigen::MatrixXd precision =
            (!isGap).cast<double>().matrix() * noise.cwiseInverse().asDiagonal();
        const nfa::Placement placed =
            placer ? placer->place(cells, precision)
                   : nfa::Placement{network.hidden(cells), Eigen::MatrixXd::Zero(count, std::ssize(ids)),
                                    Eigen::ArrayXXd::Zero(count, rows.cols()), Eigen::ArrayXd::Zero(count)};
        all.means.middleRows(first, count) = placed.means;
        all.sds.middleRows(first, count) = placed.sds;
        all.cells.middleRows(first, count) = network(all.means.middleRows(first, count));
        const Eigen::ArrayXXd misses =
            (cells - all.cells.middleRows(first, count)).array() * precision.array().sqrt();
        all.misses.middleRows(first, count) = misses / (1 - placed.leverages).max(1e-3).sqrt();
        const Eigen::ArrayXd squares = placed.priorSquares + misses.square().rowwise().sum();
        all.scores.segment(first, count) =
            squares.binaryExpr((!isGap).cast<double>().rowwise().sum(), &scoreOf);
    });
    return all;
}

} // namespace prunescope
