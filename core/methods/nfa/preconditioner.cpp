#include "core/methods/nfa/preconditioner.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"

namespace prunescope::nfa {

Eigen::VectorXd outputPriorSd(PosteriorView q) {
    const auto& awake = q.layout().units().awake;
    Eigen::VectorXd logSd(awake.size() + 1);
    logSd.head(std::ssize(awake)) = q.mean(Group::v_B)(awake, 0);
    logSd.tail<1>() = q.mean(Group::v_b);
    return logSd.array().exp();
}

Eigen::VectorXd precisionPerRow(PosteriorView q, const Observations& data) {
    return (-2 * q.mean(Group::v_x)).exp() * data.counts / static_cast<double>(q.shape().rows);
}

Preconditioner::Preconditioner(PosteriorView q, const Observations& data, const Eigen::MatrixXd& gram,
                               const Held& held)
    : diagonal_(q.layout().size()) {
    const Grouped<float> diagonal(q.layout(), diagonal_);
    for (const Group group : mixtureGroups) {
        diagonal.mean(group) =
            3 / static_cast<float>(q.shape().rows); // each rests on about a third of the rows
    }
    for (const Group group : gaussianGroups) {
        diagonal.mean(group) = q.logVariance(group).cast<float>();
        diagonal.mean(group) = diagonal.mean(group).exp();
        diagonal.logVariance(group) = 2;
    }
    for (const Group group : held.means) {
        diagonal.mean(group) = 0;
    }
    for (const Group group : held.variances) {
        diagonal.logVariance(group) = 0;
    }

    const Eigen::VectorXd priorSd = outputPriorSd(q);
    const auto [values, vectors] = symmetricEigen(priorSd.asDiagonal() * gram * priorSd.asDiagonal());
    basis_ = priorSd.asDiagonal() * vectors;
    gains_ = ((precisionPerRow(q, data) * values.cwiseMax(0).transpose()).array() + 1).inverse();
}

void Preconditioner::apply(const Layout& layout, Eigen::VectorXf& vector, int threads) const {
    const Grouped<float> groups(layout, vector);
    Eigen::MatrixXd rows(gains_.rows(), gains_.cols());
    auto weights = groups.mean(Group::B)(Eigen::all, layout.units().awake);
    rows << weights.cast<double>(), groups.mean(Group::b).cast<double>();
    rows = ((rows * basis_).array() * gains_).matrix() * basis_.transpose();

    forEachStretch(vector.size(), threads, [&](Index begin, Index length) {
        vector.segment(begin, length).array() *= diagonal_.segment(begin, length).array();
    });
    weights = rows.leftCols(rows.cols() - 1).cast<float>();
    groups.mean(Group::b) = rows.rightCols<1>().cast<float>();
}

} // namespace prunescope::nfa
