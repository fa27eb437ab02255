#include "core/analyse/recovery.h"

#include "core/analyse/mapping.h"
#include "core/methods/nfa/separation.h"

namespace prunescope {

Recovery recoveryOf(const std::vector<double>& trueSource, const Frame& frame) {
    const FrameRows sample(frame);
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

std::vector<Recovery> recoveriesOf(const Table& table, const Frame& frame) {
    std::vector<Recovery> all;
    std::ranges::transform(table.trueSources, std::back_inserter(all),
                           [&](const std::vector<double>& truth) { return recoveryOf(truth, frame); });
    return all;
}

std::vector<Recovery> linearRecoveriesOf(const Frame& frame, const Yardstick& yardstick) {
    const Table& table = *yardstick.table;
    const Index columns = std::ssize(yardstick.columns);
    const Index count = std::min(std::ssize(table.trueSources), std::ssize(yardstick.components) / columns);
    if (count == 0) {
        return {};
    }
    const Eigen::MatrixXd scores =
        nfa::projectionOn(Eigen::MatrixXd::Map(yardstick.components.data(), columns, count))
            .scoresOf(FrameRows(frame).cells(yardstick));
    Random random(0, Random::Stream::Training);
    const Eigen::MatrixXd components = scores * nfa::fastIca(scores, random, {}).transpose();
    Frame linear{.record = {.stage = Stage::Separation}, .rows = frame.rows};
    for (Index i = 0; i < count; ++i) {
        linear.sources.push_back({.id = i, .mean = {components.col(i).begin(), components.col(i).end()}});
    }
    return recoveriesOf(table, linear);
}

double labelAgreement(const Column& label, const Frame& frame) {
    const FrameRows sample = FrameRows::spread(frame, 1000);
    const Eigen::MatrixXd places = sample.sources()(Eigen::all, frame.idsInUse());
    double agreeing = 0;
    for (Index i = 0; i < sample.size(); ++i) {
        Eigen::VectorXd distances = (places.rowwise() - places.row(i)).rowwise().squaredNorm();
        distances(i) = HUGE_VAL;
        Index nearest = 0;
        distances.minCoeff(&nearest);
        agreeing += label.text(sample.tableRow(i)) == label.text(sample.tableRow(nearest)) ? 1 : 0;
    }
    return agreeing / static_cast<double>(sample.size());
}

} // namespace prunescope
