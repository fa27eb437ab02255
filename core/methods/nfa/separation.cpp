#include "core/methods/nfa/separation.h"

#include "core/base/cancel.h"
#include "core/base/linear_algebra.h"

namespace prunescope::nfa {
namespace {

/// M^-½, with directions that M lacks kept finite.
Eigen::MatrixXd inverseRoot(const Eigen::MatrixXd& matrix) {
    const auto [values, vectors] = symmetricEigen(matrix);
    return vectors * values.array().max(1e-10 * values(0)).rsqrt().matrix().asDiagonal() *
           vectors.transpose();
}

} // namespace

Eigen::MatrixXd fastIca(const Eigen::MatrixXd& sources, Random& random, const std::stop_token& stop) {
    constexpr Index mostRows = 20'000; // it is only a start, which training then refines on all of them
    Eigen::MatrixXd white = sources(RowSample(sources.rows(), mostRows), Eigen::all);
    const auto rows = static_cast<double>(white.rows());
    white.rowwise() -= white.colwise().mean().eval();
    const Eigen::MatrixXd whitening = inverseRoot(white.transpose() * white / rows);
    white *= whitening;

    auto unmixing = random.gaussians<Eigen::MatrixXd>(white.cols(), white.cols());
    unmixing = inverseRoot(unmixing * unmixing.transpose()) * unmixing;
    for (int round = 0; round < 300; ++round) {
        throwIfCancelled(stop);
        // w ← E[x g(wᵀx)] − E[g′(wᵀx)] w for each row, and then W ← (W Wᵀ)^-½ W
        const Eigen::MatrixXd g = (white * unmixing.transpose()).array().tanh();
        const Eigen::VectorXd slopes = 1 - g.array().square().colwise().mean();
        Eigen::MatrixXd next = g.transpose() * white / rows - slopes.asDiagonal() * unmixing;
        next = inverseRoot(next * next.transpose()) * next;
        const double agreement = (next * unmixing.transpose()).diagonal().cwiseAbs().minCoeff();
        unmixing = next;
        if (agreement > 1 - 1e-6) {
            break;
        }
    }
    return unmixing * whitening;
}

Posterior withMixturePrior(PosteriorView q, Random& random, const std::stop_token& stop) {
    Posterior result(Layout(q.shape(), q.layout().units(), q.layout().sources(), mixtureComponents));
    const Grouped<double> next = result.edit();
    for (const Group group : gaussianGroups) {
        next.mean(group) = q.mean(group);
        next.logVariance(group) = q.logVariance(group);
    }
    next.mean(Group::R) = fastIca(q.mean(Group::s), random, stop);
    next.mean(Group::m_z).rowwise() = Eigen::RowVectorXd::LinSpaced(mixtureComponents, -0.8, 0.8).array();
    next.mean(Group::v_z) = -0.5;
    return result;
}

} // namespace prunescope::nfa
