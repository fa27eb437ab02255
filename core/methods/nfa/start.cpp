#include "core/methods/nfa/start.h"

#include "core/methods/nfa/linear_models.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace prunescope::nfa {
namespace {

/// Sets B and b by ridge regression of the data on the hidden outputs.
void fitOutputLayer(Grouped<double> q, const Observations& data, const std::stop_token& stop) {
    const auto [rows, columns, sources, units] = q.shape();
    Eigen::MatrixXd gram = 0.01 * static_cast<double>(rows) * Eigen::MatrixXd::Identity(units + 1, units + 1);
    Eigen::MatrixXd cross = Eigen::MatrixXd::Zero(units + 1, columns);
    forEachSlice(data, stop, [&](Index first, const Eigen::MatrixXd& cells) {
        Eigen::MatrixXd inputs =
            q.mean(Group::s).middleRows(first, cells.rows()).matrix() * q.mean(Group::A).matrix().transpose();
        inputs.rowwise() += q.mean(Group::a).matrix().col(0).transpose();
        Eigen::MatrixXd outputs = Eigen::MatrixXd::Ones(cells.rows(), inputs.cols() + 1);
        outputs.leftCols(inputs.cols()) = inputs.array().tanh();
        gram.noalias() += outputs.transpose() * outputs;
        cross.noalias() += outputs.transpose() * cells;
    });
    const Eigen::MatrixXd weights = solveSymmetric(gram, cross).transpose();
    q.mean(Group::B) = weights.leftCols(units);
    q.mean(Group::b) = weights.rightCols<1>();
}

/// The best `count` components, largest first. A column of pure noise makes a component of variance 1, which
/// would crowd out a weak real source. So each counts by how much its columns share with those that stand out
/// of noise.
std::vector<Index> chooseComponents(const Eigen::MatrixXd& components, const Eigen::ArrayXd& variances,
                                    double rows, Index count) {
    constexpr double leastShare = 0.02; // columns may also be related in ways that correlations do not show
    const double noiseEdge = std::pow(1 + 2 * std::sqrt(static_cast<double>(components.rows()) / rows), 2);
    const Eigen::ArrayXd outstanding = (variances > noiseEdge).select(variances, 0);
    const Eigen::VectorXd shared = components.cwiseAbs2() * outstanding.matrix();
    const Eigen::ArrayXd worth =
        variances * (components.cwiseAbs2().transpose() * shared).array().max(leastShare);

    std::vector<Index> chosen((variances > 1e-12 * variances(0)).count());
    std::ranges::iota(chosen, 0);
    std::ranges::stable_sort(chosen, std::greater{}, [&](Index i) { return worth(i); });
    chosen.resize(std::min(count, std::ssize(chosen)));
    std::ranges::sort(chosen);
    return chosen;
}

} // namespace

Eigen::MatrixXd principalScores(const Observations& data, Index count, Random& random,
                                const std::stop_token& stop) {
    const auto [variances, components] = principalComponents(data, count, random, stop);
    const auto rows = static_cast<double>(data.values.rows());
    const std::vector<Index> kept = chooseComponents(components, variances / rows, rows, count);
    Eigen::MatrixXd loadings = components(Eigen::all, kept) * std::sqrt(rows / variances(kept.front()));
    // A component's sign is arbitrary. Fixing it keeps the map the same way up from seed to seed.
    for (auto loading : loadings.colwise()) {
        loading *= loading.maxCoeff() < -loading.minCoeff() ? -1 : 1;
    }
    Eigen::MatrixXd scores(data.values.rows(), loadings.cols());
    forEachSlice(data, stop, [&](Index first, const Eigen::MatrixXd& cells) {
        scores.middleRows(first, cells.rows()).noalias() = cells * loadings;
    });
    return scores;
}

double startingLogVariance(Group group) {
    return std::log(isWeight(group) ? 1e-5 : 1e-3);
}

void giveStartingVariances(Grouped<double> q, Index unit) {
    for (const Group group : {Group::A, Group::a, Group::v_B}) {
        q.logVariance(group).row(unit) = startingLogVariance(group);
    }
    q.logVariance(Group::B).col(unit) = startingLogVariance(Group::B);
}

Posterior startFrom(const Eigen::MatrixXd& scores, InputSpread spread, const Observations& data,
                    const Shape& shape, Random& random, const std::stop_token& stop) {
    Posterior posterior{Layout(shape)};
    const Grouped<double> q = posterior.edit();
    const Index spare = shape.sources - scores.cols();
    q.mean(Group::s).leftCols(scores.cols()) = scores;
    q.mean(Group::s).rightCols(spare) = 0.01 * random.gaussians<Eigen::ArrayXXd>(shape.rows, spare);
    const Eigen::VectorXd sourceVariances = q.mean(Group::s).square().colwise().mean();

    // The sources are uncorrelated, so their variances add up in each unit's input.
    const auto weights = random.gaussians<Eigen::ArrayXXd>(shape.units, shape.sources);
    q.mean(Group::A) =
        spread.fromSources * weights / std::sqrt((weights.square().matrix() * sourceVariances).mean());
    q.mean(Group::a) = spread.fromBias * random.gaussians<Eigen::ArrayXXd>(shape.units, 1);
    fitOutputLayer(q, data, stop);

    // Rounding alone can be far more than that, as in a yes/no column that is seldom yes.
    q.mean(Group::v_x) = (data.rounding > 0.01).select(data.rounding.log() / 2, std::log(0.1));
    q.mean(Group::v_s) = sourceVariances.array().log() / 2;
    for (const Hierarchy& level : hierarchies) {
        q.mean(level.centre) = q.mean(level.group).mean();
    }
    for (const Group group : gaussianGroups) {
        q.logVariance(group) = startingLogVariance(group);
    }
    return posterior;
}

} // namespace prunescope::nfa
