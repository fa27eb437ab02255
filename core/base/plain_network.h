#pragma once

#include <Eigen/Core>

namespace prunescope {

/// Two layers, with every weight at its mean. Inputs and outputs have a row for each row of a table.
struct PlainNetwork {
    Eigen::MatrixXd in{}; ///< a column for each unit
    Eigen::RowVectorXd bias{};
    Eigen::MatrixXd out{}; ///< a row for each unit
    Eigen::RowVectorXd columnBias{};
    double lowest = -1; ///< of the units' curve: −1 for tanh, and 0 for the logistic

    // Both curves are 1 − r / (exp(r x) + 1), where r is how far they rise. Eigen's tanh is vectorised only
    // for float.
    Eigen::MatrixXd hidden(const Eigen::MatrixXd& inputs) const {
        const double rise = 1 - lowest;
        const Eigen::MatrixXd sums = (inputs * in).rowwise() + bias;
        return 1 - rise / ((rise * sums.array()).min(40).exp() + 1);
    }

    Eigen::MatrixXd outputs(const Eigen::MatrixXd& units) const {
        return (units * out).rowwise() + columnBias;
    }
};

} // namespace prunescope
