#pragma once

#include "core/base/bump.h"
#include "core/methods/nfa/posterior.h"

#include <stop_token>

namespace prunescope::nfa {

/// Sums over the rows, for the outputs of the units that are awake and a constant 1.
struct OutputMoments {
    Eigen::MatrixXd products; ///< hᵀh of the means
    Eigen::VectorXd variances;

    /// G = E[hᵀh], with the units taken as uncorrelated in a row.
    Eigen::MatrixXd gram() const { return products + Eigen::MatrixXd(variances.asDiagonal()); }
};

OutputMoments outputMoments(PosteriorView q, int threads, const std::stop_token& stop);

/// A row for each of q's rows, and a column for each unit that was asked for.
struct HiddenActivity {
    Eigen::ArrayXXf input;  ///< μ
    Eigen::ArrayXXf output; ///< h
};

/// The units may be asleep.
HiddenActivity hiddenActivity(PosteriorView q, std::span<const Index> units);

/// var(h_j) Σ_k B̄_kj², the variance that each unit sends to the columns, as a share of that of all the units
/// and the noise. `outputVariance` is Evaluation's.
Eigen::ArrayXd unitShares(PosteriorView q, const Eigen::ArrayXd& outputVariance);

/// B̄ h + b̄: the model's mean for every cell, T × D.
Eigen::ArrayXXd predictedMeans(PosteriorView q);

/// The variance of a new measurement of every cell, without the part that is linear in the sources.
Eigen::ArrayXXd variancesGivenSources(PosteriorView q);

struct SourceMoments {
    Eigen::ArrayXXd mean;
    Eigen::ArrayXXd variance;
};

enum class Axes {
    Network, ///< s
    Reported ///< z = R s once the sources are separated, and until then s
};

/// Of every source, asleep or awake.
SourceMoments sourceMoments(PosteriorView q, Axes axes = Axes::Reported);

/// The density that a reported source has been given.
std::vector<Bump> priorOf(PosteriorView q, Index source);

/// var(mean) / mean(variance) of each reported source.
Eigen::ArrayXd sourceRelevance(PosteriorView q);

} // namespace prunescope::nfa
