#include "core/methods/nfa/correlation_gain.h"

#include "core/base/cancel.h"
#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/methods/nfa/hidden_layer.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/preconditioner.h"

namespace prunescope::nfa {
namespace {

/// A row's sources have the precision Λ = JᵀJ + diag(prior), with each source's √τ J side by side in
/// `jacobian`. The Cholesky factor L is found for all rows at once.
double blockGain(const Block<double>& jacobian, const Eigen::ArrayXd& prior) {
    const Index sources = prior.size();
    const auto of = [&](Index i) {
        return jacobian.middleCols(i * jacobian.cols() / sources, jacobian.cols() / sources);
    };
    Block<double> factor(blockRows, sources * sources);
    double gain = 0;
    for (Index i = 0; i < sources; ++i) {
        for (Index l = 0; l <= i; ++l) {
            const Lane<double> entry = (of(i) * of(l)).rowwise().sum() + (l == i ? prior(i) : 0);
            const Lane<double> rest =
                entry -
                (factor.middleCols(i * sources, l) * factor.middleCols(l * sources, l)).rowwise().sum();
            if (l < i) {
                factor.col(i * sources + l) = rest / factor.col(l * sources + l);
            } else {
                factor.col(i * sources + i) = rest.sqrt();
                gain += (entry / rest).log().sum() / 2;
            }
        }
    }
    return gain;
}

double sourceGain(PosteriorView q, const Observations& data, int threads, const std::stop_token& stop) {
    const AwakeNetwork network = awakeNetwork(q);
    const InputWeights<double> weights(network);
    const Index columns = q.shape().columns;
    const Eigen::ArrayXd prior = expectedPrecision(q, Group::v_s)(q.layout().sources().awake);
    const Eigen::ArrayXXd out = network.outMean.topRows(network.units()).rowwise() *
                                expectedPrecision(q, Group::v_x).sqrt().transpose();
    Eigen::ArrayXXd paths(network.units(), network.sources() * columns);
    for (Index i = 0; i < network.sources(); ++i) {
        paths.middleCols(i * columns, columns) = out.colwise() * network.inMean.row(i).transpose();
    }

    const Chunks chunks(q.shape().rows);
    Eigen::ArrayXd gains = Eigen::ArrayXd::Zero(chunks.count());
    forEachChunk(chunks.count(), threads, [&](Index chunk, int) {
        HiddenLayer<double> hidden;
        Block<double> jacobian(blockRows, paths.cols());
        for (Index block = chunks.firstBlock(chunk); block < chunks.firstBlock(chunk + 1); ++block) {
            throwIfCancelled(stop);
            hidden.forward(q, weights, block);
            setProduct(jacobian, hidden.slope, paths);
            const Index rows = std::min(blockRows, q.shape().rows - block * blockRows);
            for (Index i = 0; data.hasGaps() && i < network.sources(); ++i) {
                auto own = jacobian.block(0, i * columns, rows, columns);
                own = data.values.middleRows(block * blockRows, rows).isNaN().select(0, own);
            }
            gains(chunk) += blockGain(jacobian, prior);
        }
    });
    return gains.sum();
}

/// Row k of [B b] has the precision Λ = τ_k hᵀh + P. Scaled by the prior's P, its determinant is Π (τ_k λ_j +
/// 1).
double weightGain(PosteriorView q, const Observations& data, const Eigen::MatrixXd& products) {
    const Eigen::VectorXd priorSd = outputPriorSd(q);
    const Eigen::MatrixXd scaled = priorSd.asDiagonal() * products * priorSd.asDiagonal();
    const Eigen::ArrayXd values = symmetricEigen(scaled).values.cwiseMax(0);
    double gain = 0;
    for (const double tau : precisionPerRow(q, data)) {
        gain += ((tau * scaled.diagonal().array()).log1p() - (tau * values).log1p()).sum() / 2;
    }
    return gain;
}

} // namespace

// Unknowns with the precision matrix Λ gain ½ (Σ_i ln Λ_ii − ln det Λ).
double correlationGain(PosteriorView q, const Observations& data, int threads, const std::stop_token& stop) {
    return sourceGain(q, data, threads, stop) + weightGain(q, data, outputMoments(q, threads, stop).products);
}

} // namespace prunescope::nfa
