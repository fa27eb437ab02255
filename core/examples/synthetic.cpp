#include "core/examples/synthetic.h"

#include "core/base/random.h"

#include <Eigen/Core>

#include <array>

namespace prunescope {
namespace {

void addColumns(Table& table, const QString& prefix, const Eigen::MatrixXd& values) {
    table.rows = values.rows();
    for (Index k = 0; k < values.cols(); ++k) {
        table.columns.push_back({.name = prefix + QString::number(k + 1),
                                 .numbers = {values.col(k).begin(), values.col(k).end()}});
    }
}

Eigen::MatrixXd standardised(Eigen::MatrixXd values) {
    values.rowwise() -= values.colwise().mean().eval();
    return values.colwise().normalized() * std::sqrt(values.rows());
}

Synthetic observe(const Eigen::MatrixXd& sources, const Eigen::MatrixXd& clean, double noise,
                  Random& random) {
    Synthetic made;
    addColumns(made.table, "x",
               clean + noise * random.gaussians<Eigen::MatrixXd>(clean.rows(), clean.cols()));
    addColumns(made.truth, "source_", sources);
    addColumns(made.truth, "x", clean);
    return made;
}

} // namespace

Synthetic makeTeacher(const Recipe& recipe) {
    Random random(recipe.seed);
    // The network is drawn first, so that more rows come from the same one.
    const Eigen::MatrixXd in =
        1.3 * random.gaussians<Eigen::MatrixXd>(recipe.sources, recipe.units).colwise().normalized();
    const Eigen::RowVectorXd bias = 0.5 * random.gaussians<Eigen::MatrixXd>(1, recipe.units);
    const auto out = random.gaussians<Eigen::MatrixXd>(recipe.units, recipe.columns);
    const auto sources = random.gaussians<Eigen::MatrixXd>(recipe.rows, recipe.sources);
    const Eigen::MatrixXd hidden = ((sources * in).rowwise() + bias).array().tanh();
    return observe(sources, standardised(hidden * out), recipe.noise, random);
}

Synthetic makeNoise(const Recipe& recipe) {
    Random random(recipe.seed);
    return observe(Eigen::MatrixXd(recipe.rows, 0), Eigen::MatrixXd::Zero(recipe.rows, recipe.columns), 1,
                   random);
}

std::span<const SyntheticKind> syntheticKinds() {
    static constexpr std::array kinds{
        SyntheticKind{
            "teacher", "a random tanh network with a known number of units and sources", {}, makeTeacher},
        SyntheticKind{"noise", "independent Gaussian columns", {.rows = 500, .columns = 10}, makeNoise},
    };
    return kinds;
}

} // namespace prunescope
