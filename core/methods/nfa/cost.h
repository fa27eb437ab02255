#pragma once

#include "core/methods/nfa/block.h"
#include "core/methods/nfa/observations.h"
#include "core/methods/nfa/priors.h"

#include <memory>
#include <stop_token>

namespace prunescope::nfa {

struct Evaluation {
    double cost = 0; ///< E_q[ln q − ln p], in nats
    CostParts parts{};
    Eigen::ArrayXd squares{};        ///< Σ E(x − f)² over each column's observed cells, rounding included
    Eigen::ArrayXd outputVariance{}; ///< of h over the rows, for each unit that is awake

    /// The v_x that suits the squares best.
    Eigen::ArrayXd bestNoise(const Observations& data) const { return (squares / data.counts).log() / 2; }
};

/// The cost and its gradient. Blocks of rows are computed in Scalar, and their totals in double: float
/// trains, and double can be checked against finite differences.
template <typename Scalar>
class CostFunction {
public:
    /// `data` must outlive it.
    CostFunction(const Observations& data, int threads);
    ~CostFunction();
    CostFunction(const CostFunction&) = delete;
    CostFunction& operator=(const CostFunction&) = delete;

    /// Overwrites the gradient. Throws Cancelled, between two blocks, once a stop is requested.
    Evaluation evaluate(PosteriorView q, GradientView gradient, const std::stop_token& stop = {});

private:
    class Pass;
    struct Buffers;

    const Observations& data_;
    int threads_;
    Block<Scalar> values_; ///< the blocks side by side, with 0 in a gap
    Block<Scalar> seen_;   ///< 1 in an observed cell. Without gaps, one column of each block stands for all.
    std::unique_ptr<Buffers> buffers_;
};

extern template class CostFunction<float>;
extern template class CostFunction<double>;

} // namespace prunescope::nfa
