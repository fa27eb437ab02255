#pragma once

#include "core/methods/nfa/posterior.h"

namespace prunescope::nfa {

/// E[h²] of a unit whose incoming weights are at their prior, when its input has a variance of 2 or so.
inline constexpr double sleepingMoment = 0.6;

/// The weights that the loop over rows sees. Each array is transposed and ends with a row for the bias, which
/// is the weight of one more input that is always 1.
///
/// What is asleep has weights of mean 0, so all it does is add noise, and that joins the variance of the
/// bias. For a source this is exact. For a unit it needs E[h²], which is taken as a constant; with B̃ near
/// 10⁻⁷, that moves the cost by a few hundredths of a nat a unit.
struct AwakeNetwork {
    Eigen::ArrayXXd inMean;      ///< [Ā ā]ᵀ
    Eigen::ArrayXXd inVariance;  ///< [Ã ã]ᵀ
    Eigen::ArrayXXd outMean;     ///< [B̄ b̄]ᵀ
    Eigen::ArrayXXd outVariance; ///< [B̃ b̃]ᵀ

    Index sources() const { return inMean.rows() - 1; }
    Index units() const { return inMean.cols(); }
};

AwakeNetwork awakeNetwork(PosteriorView q);

/// The chain rule through awakeNetwork: `d` holds the cost's derivative by each of its entries.
void addNetworkGradient(PosteriorView q, const AwakeNetwork& d, GradientView gradient);

} // namespace prunescope::nfa
