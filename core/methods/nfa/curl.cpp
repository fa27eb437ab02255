#include "core/methods/nfa/curl.h"

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/start.h"
#include "core/methods/nfa/usage.h"

#include <algorithm>
#include <cmath>

namespace prunescope::nfa {
namespace {

/// The share of the target's variance that a layer of random units leaves, allowing for what they fit by
/// chance.
double unexplainedShare(const Eigen::VectorXd& target, const Eigen::MatrixXd& inputs, Random& random) {
    const Index units = std::min<Index>(60, inputs.rows() / 3);
    const auto rows = static_cast<double>(inputs.rows());
    Eigen::MatrixXd sums =
        inputs * random.gaussians<Eigen::MatrixXd>(inputs.cols(), units) * (std::sqrt(rows) / inputs.norm());
    sums.rowwise() += 0.5 * random.gaussians<Eigen::VectorXd>(units, 1).transpose();
    Eigen::MatrixXd outputs = Eigen::MatrixXd::Ones(inputs.rows(), units + 1);
    outputs.leftCols(units) = sums.array().tanh();
    const Eigen::VectorXd weights =
        ridgedInverse(outputs.transpose() * outputs) * (outputs.transpose() * target);
    return (target - outputs * weights).squaredNorm() / target.squaredNorm() * rows /
           (rows - static_cast<double>(units));
}

/// The columns that are not mostly a smooth function of such columns before them.
std::vector<Index> straightColumns(const Eigen::MatrixXd& scores, Random& random) {
    std::vector<Index> straight{0};
    for (Index i = 1; i < scores.cols(); ++i) {
        if (unexplainedShare(scores.col(i), scores(Eigen::all, straight), random) > 1.0 / 3) {
            straight.push_back(i);
        }
    }
    return straight;
}

/// For each part, the number of the one that has its rank in `otherSignal`.
std::vector<Index> numbersByRank(const Eigen::ArrayXd& signal, const Eigen::ArrayXd& otherSignal) {
    const auto ranked = [](const Eigen::ArrayXd& values) {
        std::vector<Index> parts = Roster(values.size()).awake;
        std::ranges::stable_sort(parts, std::greater{}, [&](Index part) { return values(part); });
        return parts;
    };
    const std::vector<Index> others = ranked(otherSignal);
    std::vector<Index> numbers(others.size());
    for (Index rank = 0; const Index part : ranked(signal)) {
        numbers[part] = others[rank++];
    }
    return numbers;
}

Roster renumbered(Roster roster, const std::vector<Index>& numbers) {
    for (std::vector<Index>* parts : {&roster.awake, &roster.asleep}) {
        std::ranges::transform(*parts, parts->begin(), [&](Index part) { return numbers[part]; });
    }
    return roster;
}

} // namespace

bool mayBeCurled(PosteriorView q) {
    constexpr Index fewestRows = 20;
    constexpr Index mostRowsPerColumn = 10;
    return q.layout().sources().awake.size() > 1 && q.shape().rows >= fewestRows &&
           q.shape().rows <= mostRowsPerColumn * q.shape().columns;
}

std::optional<Posterior> uncurledStart(PosteriorView q, const Observations& data, Random random,
                                       const std::stop_token& stop) {
    const Shape& shape = q.shape();
    const Eigen::MatrixXd scores =
        principalScores(data, std::ssize(q.layout().sources().awake), random, stop);
    const std::vector<Index> straight = straightColumns(scores, random);
    if (std::ssize(straight) == scores.cols()) {
        return std::nullopt;
    }
    const Posterior start = startFrom(scores(Eigen::all, straight), {}, data, shape, random, stop);
    return putToSleep(start.view(),
                      {.sources = Roster(shape.sources).without(Roster(std::ssize(straight)).awake).awake});
}

double costAtEqualPrices(const Descent& trial, const Descent& kept) {
    const auto unitsOf = [](const Descent& fit) {
        return static_cast<double>(std::max<Index>(1, unitsInUse(fit.posterior())));
    };
    const CostParts& ours = trial.evaluation.parts;
    const CostParts& theirs = kept.evaluation.parts;
    return ours.misfit + ours.sources - theirs.misfit - theirs.sources +
           std::max(0.0, unitsOf(trial) / unitsOf(kept) - 1) * theirs.weights;
}

Posterior renumberedAs(PosteriorView other, PosteriorView q) {
    const std::vector<Index> units = numbersByRank(unitSignal(q), unitSignal(other));
    const std::vector<Index> sources = numbersByRank(sourceSignal(q), sourceSignal(other));
    Posterior result = withWeightsOf(q, Layout(q.shape(), renumbered(q.layout().units(), units),
                                               renumbered(q.layout().sources(), sources), 0));
    const auto move = [&](Group group, const auto& rows, const auto& columns) {
        result.edit().mean(group)(rows, columns) = q.mean(group);
        result.edit().logVariance(group)(rows, columns) = q.logVariance(group);
    };
    move(Group::A, std::span(units), std::span(sources));
    move(Group::a, std::span(units), Eigen::all);
    move(Group::B, Eigen::all, std::span(units));
    move(Group::v_B, std::span(units), Eigen::all);
    move(Group::v_s, std::span(sources), Eigen::all);
    move(Group::s, Eigen::all, Eigen::all);
    return result;
}

} // namespace prunescope::nfa
