#include "core/methods/nfa/cost.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/methods/nfa/hidden_layer.h"
#include "core/methods/nfa/source_prior.h"
#include "core/methods/nfa/source_spread.h"

#include <vector>

namespace prunescope::nfa {
namespace {

/// All that the rest of the cost needs to know about the rows: sums over them.
template <typename Scalar>
struct RowSums {
    Eigen::ArrayXX<Scalar> squares;          ///< e² of each column, where e = x − B̄ h − b̄
    Eigen::ArrayXX<Scalar> outputByResidual; ///< hᵀ e
    Eigen::ArrayXX<Scalar> ownVariance;      ///< of each unit, over the rows that each column is seen in
    Eigen::ArrayXX<Scalar> moment;           ///< likewise
    Eigen::ArrayXX<Scalar> output;           ///< h and h² of each unit
    Eigen::ArrayXX<Scalar> spread;           ///< SourceSpread's
    Eigen::ArrayXX<Scalar> sourcePrior;      ///< SourcePrior's
    Eigen::ArrayXX<Scalar> dInMean, dInVariance, dInSquared; ///< the derivatives by InputWeights
    double sourceLogVariance = 0;

    auto parts() {
        return std::array{&squares, &outputByResidual, &ownVariance, &moment,      &output,
                          &spread,  &sourcePrior,      &dInMean,     &dInVariance, &dInSquared};
    }

    void reset(Index columns, Index seenColumns, Index sources, Index units, Index spreadColumns,
               Index priorColumns) {
        squares.setZero(columns, 1);
        outputByResidual.setZero(units + 1, columns);
        ownVariance.setZero(units, seenColumns);
        moment.setZero(units + 1, seenColumns);
        output.setZero(units, 2);
        spread.setZero(units, spreadColumns);
        sourcePrior.setZero(sources, priorColumns);
        dInMean.setZero(sources + 1, units);
        dInVariance.setZero(sources + 1, units);
        dInSquared.setZero(sources, units);
        sourceLogVariance = 0;
    }

    template <typename Other>
    void add(RowSums<Other>& other) {
        for (std::size_t i = 0; i < parts().size(); ++i) {
            *parts().at(i) += other.parts().at(i)->template cast<Scalar>();
        }
        sourceLogVariance += other.sourceLogVariance;
    }
};

/// One thread's blocks.
template <typename Scalar>
struct Workbench {
    HiddenLayer<Scalar> hidden;
    HiddenGradient<Scalar> d;
    Block<Scalar> residual, spread, dSourceMean, dSourceVariance, dSourceMoment;

    void resize(Index sources, Index units) {
        d.resize(units);
        for (auto* block : {&dSourceMean, &dSourceVariance, &dSourceMoment}) {
            block->resize(blockRows, sources);
        }
    }
};

template <typename Scalar>
Block<Scalar> inBlocks(const auto& cells) {
    Block<Scalar> blocks = Block<Scalar>::Zero(blockRows, piecesOf(cells.rows(), blockRows) * cells.cols());
    for (Index first = 0; first < cells.rows(); first += blockRows) {
        const Index rows = std::min(blockRows, cells.rows() - first);
        blocks.block(0, first / blockRows * cells.cols(), rows, cells.cols()) =
            cells.middleRows(first, rows).template cast<Scalar>();
    }
    return blocks;
}

} // namespace

template <typename Scalar>
struct CostFunction<Scalar>::Buffers {
    std::vector<Workbench<Scalar>> benches;
    std::vector<RowSums<Scalar>> chunks;
    RowSums<double> total;
};

/// One evaluation. An observed cell adds ½ τ_k E(x − f)², with
///   E(x − f)² = e² + Σ_i J_ki² s̃_i + Σ_j B̄_kj² ownVariance_j + Σ_j B̃_kj moment_j + b̃_k + δ_k² / 12.
template <typename Scalar>
class CostFunction<Scalar>::Pass {
public:
    Pass(const CostFunction& owner, PosteriorView q, GradientView gradient)
        : owner_(owner), q_(q), gradient_(gradient), network_(awakeNetwork(q)), columns_(q.shape().columns),
          seenColumns_(owner.data_.hasGaps() ? columns_ : 1), sources_(network_.sources()),
          units_(network_.units()), in_(network_), precision_(expectedPrecision(q, Group::v_x)),
          spread_(network_, precision_, owner.data_.hasGaps()), prior_(q),
          toResidual_(-network_.outMean.cast<Scalar>()),
          fromResidual_(
              -timesPrecision(network_.outMean.topRows(units_)).transpose().template cast<Scalar>()),
          ownVariancePrice_(pricePerSeenColumn(network_.outMean.topRows(units_).square())),
          momentPrice_(pricePerSeenColumn(network_.outVariance.topRows(units_))) {}

    void reset(auto& sums) const {
        sums.reset(columns_, seenColumns_, sources_, units_, spread_.sumColumns(), prior_.sumColumns());
    }

    void addBlock(Index block, Workbench<Scalar>& bench, RowSums<Scalar>& sums) const {
        const auto seen = owner_.seen_.middleCols(block * seenColumns_, seenColumns_);
        auto& [hidden, d, residual, spread, dSourceMean, dSourceVariance, dSourceMoment] = bench;
        bench.resize(sources_, units_);
        hidden.forward(q_, in_, block);

        residual = owner_.values_.middleCols(block * columns_, columns_);
        addProduct(residual, hidden.output, toResidual_);
        if (seenColumns_ > 1) {
            residual *= seen;
        }
        sums.squares += residual.square().colwise().sum().transpose();
        addRowSums(sums.outputByResidual, hidden.output, residual);
        addRowSums(sums.ownVariance, hidden.ownVariance, seen);
        addRowSums(sums.moment, hidden.moment, seen);
        for (Index j = 0; j < units_; ++j) {
            sums.output(j, 0) += hidden.output.col(j).sum();
            sums.output(j, 1) += hidden.output.col(j).square().sum();
        }

        setProduct(d.output, residual, fromResidual_);
        setProduct(d.ownVariance, seen, ownVariancePrice_);
        setProduct(d.moment, seen, momentPrice_);
        spread_.addBlock(hidden, seen, spread, d.slope, dSourceVariance, sums.spread, sums.squares);
        hidden.backward(d);

        addRowSums(sums.dInMean, hidden.sourceMean, d.input);
        addRowSums(sums.dInVariance, hidden.sourceMoment, d.fromWeights);
        addRowSums(sums.dInSquared, hidden.sourceVariance, d.fromSources);
        setProduct(dSourceMean, d.input, in_.mean.topRows(sources_).transpose());
        setProduct(dSourceMoment, d.fromWeights, in_.variance.topRows(sources_).transpose());
        addProduct(dSourceVariance, d.fromSources, in_.squared.transpose());
        prior_.addBlock(hidden, dSourceMean, dSourceVariance, sums.sourcePrior);
        writeSourceGradient(block * blockRows, bench, sums);
    }

    Evaluation finish(const RowSums<double>& sums) const {
        const Observations& data = owner_.data_;
        const Eigen::ArrayXXd ownVariance = sums.ownVariance.replicate(1, columns_ / seenColumns_);
        const Eigen::ArrayXXd moment = sums.moment.replicate(1, columns_ / seenColumns_);
        const auto weights = network_.outMean.topRows(units_);

        Eigen::ArrayXd squares = sums.squares + data.counts * data.rounding;
        squares += (weights.square() * ownVariance).colwise().sum().transpose();
        squares += (network_.outVariance * moment).colwise().sum().transpose();
        AwakeNetwork d{sums.dInMean, sums.dInVariance, -timesPrecision(sums.outputByResidual),
                       timesPrecision(moment / 2)};
        d.inMean.topRows(sources_) += 2 * network_.inMean.topRows(sources_) * sums.dInSquared;
        d.outMean.topRows(units_) += timesPrecision(weights * ownVariance);
        spread_.finish(sums.spread, squares, d.inMean, d.outMean);
        addNetworkGradient(q_, d, gradient_);

        const double misfit = gaussianNodes(q_, Group::v_x, squares, data.counts, gradient_);
        const double awakeSources = prior_.finish(sums.sourcePrior, gradient_) +
                                    negativeEntropy(sums.sourceLogVariance, q_.shape().rows * sources_);
        CostParts parts = priorCosts(q_, gradient_);
        parts.misfit = misfit;
        parts.sources += awakeSources;
        const Eigen::ArrayXXd output = sums.output / static_cast<double>(q_.shape().rows);
        return {parts.misfit + parts.sources + parts.weights + parts.hyperparameters, parts, squares,
                (output.col(1) - output.col(0).square()).max(0)};
    }

private:
    /// Adds the sources' entropy on the way.
    void writeSourceGradient(Index first, const Workbench<Scalar>& bench, RowSums<Scalar>& sums) const {
        const Index rows = std::min(blockRows, q_.shape().rows - first);
        for (Index i = 0; i < sources_; ++i) {
            const auto dMoment = bench.dSourceMoment.col(i);
            const Lane<Scalar> dMean =
                bench.dSourceMean.col(i) + 2 * bench.hidden.sourceMean.col(i) * dMoment;
            const Lane<Scalar> dLogVariance =
                bench.hidden.sourceVariance.col(i) * (bench.dSourceVariance.col(i) + dMoment) - Scalar{0.5};
            gradient_.mean(Group::s).col(i).segment(first, rows) = dMean.head(rows).template cast<double>();
            gradient_.logVariance(Group::s).col(i).segment(first, rows) =
                dLogVariance.head(rows).template cast<double>();
        }
        sums.sourceLogVariance += q_.logVariance(Group::s).middleRows(first, rows).sum();
    }

    Eigen::ArrayXXd timesPrecision(const Eigen::ArrayXXd& perColumn) const {
        return perColumn.rowwise() * precision_.transpose();
    }

    /// ½ τ_k × factor_jk, gathered into the columns of `seen`.
    Eigen::ArrayXX<Scalar> pricePerSeenColumn(const Eigen::ArrayXXd& factor) const {
        const Eigen::ArrayXXd price = timesPrecision(factor / 2).transpose();
        return (seenColumns_ > 1 ? price : Eigen::ArrayXXd(price.colwise().sum())).template cast<Scalar>();
    }

    const CostFunction& owner_;
    PosteriorView q_;
    GradientView gradient_;
    AwakeNetwork network_;
    Index columns_;
    Index seenColumns_;
    Index sources_;
    Index units_;
    InputWeights<Scalar> in_;
    Eigen::ArrayXd precision_; ///< τ, of the noise
    SourceSpread<Scalar> spread_;
    SourcePrior<Scalar> prior_;
    Eigen::ArrayXX<Scalar> toResidual_, fromResidual_, ownVariancePrice_, momentPrice_;
};

template <typename Scalar>
CostFunction<Scalar>::CostFunction(const Observations& data, int threads)
    : data_(data), threads_(threads), values_(inBlocks<Scalar>(data.withGapsAsZero())),
      seen_(inBlocks<Scalar>(!data.values.leftCols(data.hasGaps() ? data.values.cols() : 1).isNaN())),
      buffers_(std::make_unique<Buffers>()) {
    buffers_->benches.resize(threads);
    buffers_->chunks.resize(Chunks(data.values.rows()).count());
}

template <typename Scalar>
CostFunction<Scalar>::~CostFunction() = default;

template <typename Scalar>
Evaluation CostFunction<Scalar>::evaluate(PosteriorView q, GradientView gradient,
                                          const std::stop_token& stop) {
    for (const Group group : weightGroups) { // the others are overwritten
        gradient.mean(group).setZero();
        gradient.logVariance(group).setZero();
    }
    const Pass pass(*this, q, gradient);
    const Chunks chunks(q.shape().rows);
    forEachChunk(chunks.count(), threads_, [&](Index chunk, int thread) {
        RowSums<Scalar>& sums = buffers_->chunks[chunk];
        pass.reset(sums);
        for (Index block = chunks.firstBlock(chunk); block < chunks.firstBlock(chunk + 1); ++block) {
            throwIfCancelled(stop);
            pass.addBlock(block, buffers_->benches[thread], sums);
        }
    });
    pass.reset(buffers_->total);
    for (RowSums<Scalar>& sums : buffers_->chunks) {
        buffers_->total.add(sums);
    }
    return pass.finish(buffers_->total);
}

template class CostFunction<float>;
template class CostFunction<double>;

} // namespace prunescope::nfa
