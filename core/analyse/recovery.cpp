#include "core/analyse/recovery.h"

#include "core/analyse/mapping.h"

namespace prunescope {

Recovery recoveryOf(const std::vector<double>& trueSource, const Frame& frame) {
    const RowSample sample(frame, 0, std::ssize(frame.sources.front().mean), 1);
    const Eigen::VectorXd truth =
        Eigen::VectorXd::NullaryExpr(sample.size(), [&](Index i) { return trueSource[sample.tableRow(i)]; });
    Eigen::MatrixXd sources = sample.sources();
    sources.rowwise() -= sources.colwise().mean().eval();
    const Eigen::VectorXd centred = truth.array() - truth.mean();

    Recovery recovery{{truth.begin(), truth.end()}};
    std::vector<Index> used = frame.idsInUse();
    if (frame.record.stage == Stage::Separation && !used.empty()) {
        const Index best = std::ranges::max(
            used, {}, [&](Index id) { return std::abs(sources.col(id).normalized().dot(centred)); });
        recovery.source = best;
        used = {best};
    }
    const Eigen::MatrixXd chosen = sources(Eigen::all, used);
    const Eigen::VectorXd estimate =
        chosen * solveSymmetric(chosen.transpose() * chosen, chosen.transpose() * centred);
    recovery.snr = 10 * std::log10(centred.squaredNorm() / (centred - estimate).squaredNorm());
    const Eigen::VectorXd shifted = estimate.array() + truth.mean();
    recovery.estimate.assign(shifted.begin(), shifted.end());
    return recovery;
}

} // namespace prunescope
