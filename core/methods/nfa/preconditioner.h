#pragma once

#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/posterior.h"

#include <vector>

namespace prunescope::nfa {

/// The groups whose means, and those whose variances, stay where they are.
struct Held {
    std::vector<Group> means{};
    std::vector<Group> variances{};
    bool retiresFaded = false; ///< whether faded parts may leave the loop over rows
};

/// P^-½: the prior standard deviations of a row of [B b], over the units that are awake.
Eigen::VectorXd outputPriorSd(PosteriorView q);

/// τ_k, times the share of rows that column k is seen in, since sums of hidden outputs count every row.
Eigen::VectorXd precisionPerRow(PosteriorView q, const Observations& data);

/// L-BFGS's initial inverse Hessian: θ̃ for a mean, 2 for a log-variance, and (τ_k G + P)⁻¹ for row k of [B
/// b], where τ_k is the column's noise precision and P holds the prior precisions.
class Preconditioner {
public:
    Preconditioner() = default;
    /// `gram` is OutputMoments' G. What is held gets 0.
    Preconditioner(PosteriorView q, const Observations& data, const Eigen::MatrixXd& gram, const Held& held);

    void apply(const Layout& layout, Eigen::VectorXf& vector, int threads) const;

    void describe(auto& fields) { fields("diagonal", diagonal_)("basis", basis_)("gains", gains_); }

private:
    Eigen::VectorXf diagonal_;
    // With P^-½ G P^-½ = U Λ Uᵀ, one basis V = P^-½ U serves every row: (τ_k G + P)⁻¹ = V (τ_k Λ + I)⁻¹ Vᵀ.
    Eigen::MatrixXd basis_;
    Eigen::ArrayXXd gains_; ///< 1 / (τ_k λ_j + 1)
};

} // namespace prunescope::nfa
