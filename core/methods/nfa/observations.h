#pragma once

#include <Eigen/Core>

#include <utility>

namespace prunescope::nfa {

/// The standardised numbers that the model explains.
struct Observations {
    Eigen::ArrayXXd values;  ///< T × D, with NaN in a missing cell
    Eigen::ArrayXd counts;   ///< the observed cells of each column
    Eigen::ArrayXd rounding; ///< δ²/12, the variance of rounding to each column's step δ

    Observations(Eigen::ArrayXXd cells, const Eigen::ArrayXd& steps)
        : values(std::move(cells)), counts((!values.isNaN()).cast<double>().colwise().sum()),
          rounding(steps.square() / 12) {}

    bool hasGaps() const { return counts.minCoeff() < static_cast<double>(values.rows()); }
    auto withGapsAsZero() const { return values.isNaN().select(0, values); }
};

} // namespace prunescope::nfa
