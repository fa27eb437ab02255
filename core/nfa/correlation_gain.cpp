#include "core/nfa/correlation_gain.h"

#include "core/base/cancel.h"
#include "core/base/linear_algebra.h"
#include "core/nfa/hidden_layer.h"
#include "core/nfa/outputs.h"
#include "core/nfa/preconditioner.h"

namespace prunescope::nfa {

namespace {

/// A row's sources have the precision Λ = Jᵀ diag(τ) J + the prior's.
double sourceGain(PosteriorView q, const Observations& data, const std::stop_token& stop) {
    const AwakeNetwork network = awakeNetwork(q);
    const InputWeights<double> weights(network);
    const Index sources = network.sources();
    const Index columns = q.shape().columns;
    const Eigen::ArrayXd prior = expectedPrecision(q, Group::v_s)(q.layout().sources().awake);
    const Eigen::ArrayXXd out = network.outMean.topRows(network.units()).rowwise() *
                                expectedPrecision(q, Group::v_x).sqrt().transpose();
    Eigen::ArrayXXd paths(network.units(), sources * columns);
    for (Index i = 0; i < sources; ++i) {
        paths.middleCols(i * columns, columns) = out.colwise() * network.inMean.row(i).transpose();
    }

    HiddenLayer<double> hidden;
    Block<double> jacobian(blockRows, paths.cols());    // √τ J
    Block<double> factor(blockRows, sources * sources); // Λ = L Lᵀ, for all rows at once
    double gain = 0;
    for (Index first = 0; first < q.shape().rows; first += blockRows) {
        throwIfCancelled(stop);
        const Index rows = std::min(blockRows, q.shape().rows - first);
        hidden.forward(q, weights, first / blockRows);
        setProduct(jacobian, hidden.slope, paths);
        for (Index i = 0; i < sources; ++i) {
            auto own = jacobian.middleCols(i * columns, columns);
            own.topRows(rows) = data.values.middleRows(first, rows).isNaN().select(0, own.topRows(rows));
            for (Index l = 0; l <= i; ++l) {
                const Lane<double> entry = (own * jacobian.middleCols(l * columns, columns)).rowwise().sum() +
                                           (l == i ? prior(i) : 0);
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
    }
    return gain;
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
    return sourceGain(q, data, stop) + weightGain(q, data, outputMoments(q, threads, stop).products);
}

} // namespace prunescope::nfa
