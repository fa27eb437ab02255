#include "core/analyse/inference.h"

#include "core/methods/nfa/row_placer.h"

namespace prunescope {
namespace {

/// Wilson and Hilferty's cube root, which makes a χ² about Gaussian, so that rows with more gaps can be
/// compared.
double scoreOf(double square, double cells) {
    const double variance = 2 / (9 * cells);
    return cells > 0 ? (std::cbrt(square / cells) - 1 + variance) / std::sqrt(variance) : NAN;
}

/// None for an autoencoder, whose units read the cells.
std::optional<nfa::RowPlacer> placerFor(const Frame& frame, const Mapping& network,
                                        const Eigen::VectorXd& noise) {
    if (network.isAutoencoder) {
        return std::nullopt;
    }
    const std::vector<Index> ids = frame.idsInUse();
    std::vector<std::vector<Bump>> priors;
    std::ranges::transform(ids, std::back_inserter(priors),
                           [&](Index id) { return frame.sources[frame.placeOf(id)].prior; });
    return nfa::RowPlacer(network, noise.cwiseInverse(), priors,
                          FrameRows::spread(frame, nfa::RowPlacer::mostStarts).sources()(Eigen::all, ids));
}

} // namespace

Inference infer(const Frame& frame, const Eigen::VectorXd& noise, const Eigen::MatrixXd& rows, int threads,
                const Progress& progress) {
    const Mapping network = Mapping::pruned(frame);
    const auto placer = placerFor(frame, network, noise);
    const Index sources = std::ssize(frame.idsInUse());
    const auto blank = [&](Index columns) -> Eigen::MatrixXd {
        return Eigen::MatrixXd::Zero(rows.rows(), columns);
    };
    Inference all{blank(sources), blank(sources), blank(rows.cols()), blank(rows.cols()), blank(1)};
    nfa::forEachRowSlice(rows.rows(), threads, progress, [&](Index first, Index count) {
        const auto cells = rows.middleRows(first, count);
        const auto isGap = cells.array().isNaN();
        const nfa::Placement placed =
            placer ? placer->place(cells)
                   : nfa::Placement{network.hidden(isGap.select(0, cells)),
                                    Eigen::MatrixXd::Zero(count, sources),
                                    Eigen::ArrayXXd::Zero(count, rows.cols()), Eigen::ArrayXd::Zero(count)};
        all.means.middleRows(first, count) = placed.means;
        all.sds.middleRows(first, count) = placed.sds;
        all.cells.middleRows(first, count) = network(placed.means);
        const Eigen::ArrayXXd misses = isGap.select(0, cells - all.cells.middleRows(first, count)) *
                                       noise.cwiseSqrt().cwiseInverse().asDiagonal();
        all.misses.middleRows(first, count) = misses / (1 - placed.leverages).max(1e-3).sqrt();
        const Eigen::ArrayXd squares = placed.priorSquares + misses.square().rowwise().sum();
        all.scores.segment(first, count) =
            squares.binaryExpr((!isGap).cast<double>().rowwise().sum(), &scoreOf);
    });
    return all;
}

Eigen::MatrixXd guessesFor(const Frame& frame, const Eigen::VectorXd& noise, const Eigen::MatrixXd& rows,
                           const Inference& inference, int threads, const Progress& progress) {
    Eigen::MatrixXd guesses = inference.cells;
    if (const auto placer = placerFor(frame, Mapping::pruned(frame), noise)) {
        nfa::forEachRowSlice(rows.rows(), threads, progress, [&](Index first, Index count) {
            guesses.middleRows(first, count).array() +=
                placer->doubtAbout(rows.middleRows(first, count), inference.means.middleRows(first, count))
                    .shifts;
        });
    }
    return guesses;
}

} // namespace prunescope
