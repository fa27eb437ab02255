#include "core/methods/lococode/measures.h"

#include "core/base/cancel.h"
#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"

#include <array>

namespace prunescope::lococode {

void forEachBatch(const Network& network, const Cells& cells, const RowSample& sample,
                  const std::stop_token& stop, const std::function<void(const Batch<float>&, Index)>& visit) {
    const Index count = sample.size();
    Batch<float> batch;
    forEachChunk(piecesOf(count, batchRows), 1, [&](Index chunk, int) {
        throwIfCancelled(stop);
        const Index first = chunk * batchRows;
        std::array<int, batchRows> rows{};
        std::ranges::generate(rows, [&, next = first]() mutable {
            return static_cast<int>(sample[std::min(next++, count - 1)]);
        });
        batch.forward(network, cells, std::span(rows).first(std::min<Index>(batchRows, count - first)));
        visit(batch, first);
    });
}

Measures measure(const Network& network, const Cells& cells, const Penalty& penalty, const RowSample& sample,
                 const std::stop_token& stop) {
    Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(network.columns);
    Eigen::ArrayXXd sums = Eigen::ArrayXXd::Zero(network.units, 3); // of h, h² and the code's terms
    forEachBatch(network, cells, sample, stop, [&](const Batch<float>& batch, Index) {
        squares += batch.misses().square().colwise().sum().cast<double>();
        sums.col(0) += batch.codes().colwise().sum().cast<double>();
        sums.col(1) += batch.codes().square().colwise().sum().cast<double>();
        sums.col(2) += batch.codeTerms(penalty.floors);
    });
    const auto rows = static_cast<double>(sample.size());
    sums /= rows;
    const auto columns = static_cast<double>(network.columns);
    const double idleCode =
        2 * (columns * std::log(penalty.floors.code) + (columns + 1) * std::log(penalty.floors.slope));
    const Terms factors = penalty.factors(network.columns);
    const Terms empty = WeightTerms(Network{network.columns, network.units}, penalty).values();
    const Terms weights = WeightTerms(network, penalty).values();
    Measures measures{
        .emptyLoss =
            factors.t1 * (empty.t1 + static_cast<double>(network.units) * idleCode) + factors.t2 * empty.t2,
        .squares = squares / (rows * cells.seen).max(1),
        .swings =
            ((sums.col(1) - sums.col(0).square()).max(0) * network.squaredStrengths().cast<double>()).sqrt(),
        .codeMeans = sums.col(0),
        .codeTerms = (sums.col(2) - idleCode).max(0)};
    measures.terms = {squares.sum() / rows, factors.t1 * (measures.codeTerms.sum() + weights.t1 - empty.t1),
                      factors.t2 * (weights.t2 - empty.t2)};
    return measures;
}

Eigen::ArrayXd hiddenCellSquares(const Network& network, const Cells& cells, const RowSample& sample) {
    const Index turns = std::min<Index>(network.columns, 32);
    const Eigen::ArrayXXf shown = cells.values(Eigen::all, sample);
    const Eigen::ArrayXX<Index> turnOf =
        Eigen::ArrayXX<Index>::NullaryExpr(shown.rows(), shown.cols(), [turns](Index column, Index row) {
            return (column + row * (column / turns)) % turns;
        });
    Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(network.columns);
    for (Index turn = 0; turn < turns; ++turn) {
        const Cells rest{(turnOf == turn).select(NAN, shown)};
        forEachBatch(network, rest, RowSample(rest.rows()), {}, [&](const Batch<float>& batch, Index first) {
            const Index rows = batch.outputs().rows();
            const Eigen::ArrayXXf misses = batch.outputs().transpose() - shown.middleCols(first, rows);
            squares += (turnOf.middleCols(first, rows) == turn && !misses.isNaN())
                           .select(misses.square(), 0)
                           .rowwise()
                           .sum()
                           .cast<double>();
        });
    }
    // A column with no cell among these rows keeps its whole variance.
    const Eigen::ArrayXd counts = (!shown.isNaN()).cast<double>().rowwise().sum();
    return (counts > 0).select(squares / counts, 1);
}

Eigen::ArrayXd unitPenalties(const Network& network, const Penalty& penalty, const Measures& measures) {
    const Terms factors = penalty.factors(network.columns);
    const WeightTerms<float> with(network, penalty);
    return Eigen::ArrayXd::NullaryExpr(network.units, [&](Index unit) {
        const Terms fall = with.fallWithout(unit);
        return factors.t1 * (measures.codeTerms(unit) + fall.t1) + factors.t2 * fall.t2;
    });
}

// With P = (hᵀh)⁻¹, the others' best stand-in for code i has squared error 1 / P_ii.
Eigen::ArrayXd errorsWithout(const std::vector<Index>& units, const Network& network, const Cells& cells,
                             const RowSample& sample) {
    const Index count = std::ssize(units);
    Eigen::MatrixXd products = Eigen::MatrixXd::Zero(count + 1, count + 1);
    forEachBatch(network, cells, sample, {}, [&](const Batch<float>& batch, Index) {
        Eigen::MatrixXd codes = Eigen::MatrixXd::Ones(batch.codes().rows(), count + 1);
        codes.leftCols(count) = batch.codes()(Eigen::all, units).cast<double>();
        products += codes.transpose() * codes;
    });
    const Eigen::ArrayXd strengths =
        (network.out()(units, Eigen::all).cast<double>().square().rowwise() * cells.seen.transpose())
            .rowwise()
            .sum();
    return strengths / (ridgedInverse(products).diagonal().head(count).array() * products(count, count));
}

} // namespace prunescope::lococode
