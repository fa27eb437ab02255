#include "core/nfa/preconditioner.h"

#include "core/base/linear_algebra.h"

namespace prunescope::nfa {

Preconditioner::Preconditioner(PosteriorView q, const Observations& data, const Eigen::MatrixXd& gram,
                               std::span<const Group> held)
    : diagonal_(q.layout().size()) {
    const Grouped<float> diagonal(q.layout(), diagonal_);
    for (const Group group : allGroups) {
        diagonal.mean(group) = q.logVariance(group).cast<float>();
        diagonal.mean(group) = diagonal.mean(group).exp();
        diagonal.logVariance(group) = 2;
    }
    for (const Group group : held) {
        diagonal.mean(group) = 0;
    }

    Eigen::VectorXd priorSd(gram.rows());
    priorSd << q.mean(Group::v_B).exp(), q.mean(Group::v_b).exp();
    const auto [values, vectors] = symmetricEigen(priorSd.asDiagonal() * gram * priorSd.asDiagonal());
    // G counts every row, but a column with gaps has only a share of them.
    const Eigen::VectorXd precision =
        (-2 * q.mean(Group::v_x)).exp() * data.counts / static_cast<double>(q.shape().rows);
    basis_ = priorSd.asDiagonal() * vectors;
    gains_ = ((precision * values.cwiseMax(0).transpose()).array() + 1).inverse();
}

void Preconditioner::apply(const Layout& layout, Eigen::VectorXf& vector) const {
    const Grouped<float> groups(layout, vector);
    Eigen::MatrixXd rows(gains_.rows(), gains_.cols());
    rows << groups.mean(Group::B).cast<double>(), groups.mean(Group::b).cast<double>();
    rows = ((rows * basis_).array() * gains_).matrix() * basis_.transpose();

    vector.array() *= diagonal_.array();
    groups.mean(Group::B) = rows.leftCols(rows.cols() - 1).cast<float>();
    groups.mean(Group::b) = rows.rightCols<1>().cast<float>();
}

} // namespace prunescope::nfa
