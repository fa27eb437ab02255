#pragma once

#include "core/nfa/posterior.h"

#include <stop_token>

namespace prunescope::nfa {

/// G = Σ_t E[hᵀh] of the hidden outputs and a constant 1, with the units taken as uncorrelated in a row.
Eigen::MatrixXd outputGram(PosteriorView q, int threads, const std::stop_token& stop);

/// B̄ h + b̄: the model's mean for every cell, T × D.
Eigen::MatrixXd reconstruct(PosteriorView q);

} // namespace prunescope::nfa
