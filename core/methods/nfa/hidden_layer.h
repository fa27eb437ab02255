#pragma once

#include "core/base/block_products.h"
#include "core/methods/nfa/awake_network.h"
#include "core/methods/nfa/block.h"

#include <algorithm>
#include <numbers>

namespace prunescope::nfa {

/// The weights from the sources to the hidden units, a column per unit.
template <typename Scalar>
struct InputWeights {
    Eigen::ArrayXX<Scalar> mean;     ///< [Ā ā]ᵀ
    Eigen::ArrayXX<Scalar> variance; ///< [Ã ã]ᵀ
    Eigen::ArrayXX<Scalar> squared;  ///< Āᵀ², entrywise

    explicit InputWeights(const AwakeNetwork& network)
        : mean(network.inMean.cast<Scalar>()), variance(network.inVariance.cast<Scalar>()),
          squared(mean.topRows(mean.rows() - 1).square()) {}
};

/// The derivatives of the cost by a HiddenLayer's results, and then by its inputs.
template <typename Scalar>
struct HiddenGradient {
    Block<Scalar> output, slope, ownVariance, moment;
    Block<Scalar> input, fromSources, fromWeights;

    void resize(Index units) {
        for (auto* block : {&output, &slope, &ownVariance, &moment, &input, &fromSources, &fromWeights}) {
            block->resize(blockRows, units);
        }
    }
};

/// The moments of tanh(A s + a) under q, for one block of rows. Blocks marked "and 1" end with a column for
/// the bias. It is 1 in a real row and 0 in a padding row, which makes every result of that row 0.
template <typename Scalar>
class HiddenLayer {
public:
    Block<Scalar> sourceMean;     ///< s̄, and 1
    Block<Scalar> sourceVariance; ///< s̃
    Block<Scalar> sourceMoment;   ///< s̄² + s̃, and 1
    Block<Scalar> output;         ///< h, and 1
    Block<Scalar> slope;          ///< g
    Block<Scalar> ownVariance;    ///< g² u_w + r: the variance that is not shared through the sources
    Block<Scalar> moment;         ///< h² + g² u + r, and 1

    void forward(PosteriorView q, const InputWeights<Scalar>& weights, Index block) {
        const Index units = weights.mean.cols();
        resize(weights.squared.rows(), units);
        loadSources(q, block * blockRows);
        const Lane<Scalar> present = sourceMean.template rightCols<1>();

        setProduct(input_, sourceMean, weights.mean);             // μ = Ā s̄ + ā
        setProduct(fromWeights_, sourceMoment, weights.variance); // u_w = Ã (s̄² + s̃) + ã
        setProduct(total_, sourceVariance, weights.squared);      // u_s = Ā² s̃
        total_ += fromWeights_;                                   // u = u_s + u_w
        for (Index j = 0; j < units; ++j) {
            const auto u = total_.col(j);
            shrink_.col(j) = present * (1 + halfPi * u).rsqrt(); // κ = 1 / √(1 + π u / 2)
            const auto kappa = shrink_.col(j);
            output.col(j) = (kappa * input_.col(j)).tanh(); // h = tanh(κ μ)
            const Lane<Scalar> h2 = output.col(j).square();
            const Lane<Scalar> w = kappa.square() * u;
            const Lane<Scalar> r = ((1 - h2) * w).square() * curvature(h2, w);
            slope.col(j) = kappa * (1 - h2); // g = κ (1 − h²)
            ownVariance.col(j) = slope.col(j).square() * fromWeights_.col(j) + r;
            moment.col(j) = h2 + slope.col(j).square() * u + r;
        }
        output.col(units) = present;
        moment.col(units) = present;
    }

    const Block<Scalar>& input() const { return input_; } ///< μ

    /// The chain rule through forward's loop, last line first. dx is ∂cost/∂x.
    void backward(HiddenGradient<Scalar>& d) const {
        for (Index j = 0; j < slope.cols(); ++j) {
            const auto u = total_.col(j);
            const auto kappa = shrink_.col(j);
            const auto h = output.col(j);
            const auto g = slope.col(j);
            const auto dOwn = d.ownVariance.col(j);
            const auto dMoment = d.moment.col(j);
            const Lane<Scalar> flat = 1 - h.square();
            const Lane<Scalar> w = kappa.square() * u;

            const Lane<Scalar> dg = d.slope.col(j) + 2 * g * (dOwn * fromWeights_.col(j) + dMoment * u);
            // r = (flat w)² × curvature
            const Lane<Scalar> drFlatW = (dOwn + dMoment) * flat * w;
            const Lane<Scalar> dFlatW = 2 * drFlatW * curvature(h.square(), w);
            const auto dCurvature = drFlatW * flat * w;
            const auto dw = dFlatW * flat + dCurvature * (linear + 2 * quadratic * w);
            const auto dFlat = dFlatW * w + dg * kappa;
            const Lane<Scalar> dKappaMu =
                flat * (d.output.col(j) + 2 * h * (dMoment + 2 * dCurvature - dFlat));
            const auto dKappa = dKappaMu * input_.col(j) + dg * flat;

            d.input.col(j) = dKappaMu * kappa;
            // ∂w/∂u = κ⁴, ∂κ/∂u = −π κ³ / 4
            d.fromSources.col(j) = dMoment * g.square() + kappa.cube() * (dw * kappa - halfPi / 2 * dKappa);
            d.fromWeights.col(j) = d.fromSources.col(j) + dOwn * g.square();
        }
    }

private:
    static constexpr Scalar halfPi = std::numbers::pi_v<Scalar> / 2;
    static constexpr auto linear = static_cast<Scalar>(2.0 / 3);
    static constexpr auto quadratic = static_cast<Scalar>(1.16);

    /// The last factor of r = ((1 − h²) w)² (2h² + w (2/3 + 1.16 w)), the variance that the slope does not
    /// carry.
    static auto curvature(const auto& h2, const Lane<Scalar>& w) {
        return 2 * h2 + w * (linear + quadratic * w);
    }

    void resize(Index sources, Index units) {
        sourceVariance.resize(blockRows, sources);
        sourceMean.resize(blockRows, sources + 1);
        sourceMoment.resize(blockRows, sources + 1);
        output.resize(blockRows, units + 1);
        moment.resize(blockRows, units + 1);
        for (auto* block : {&slope, &ownVariance, &input_, &fromWeights_, &total_, &shrink_}) {
            block->resize(blockRows, units);
        }
    }

    void loadSources(PosteriorView q, Index firstRow) {
        const Index sources = sourceVariance.cols();
        const Index rows = std::min(blockRows, q.shape().rows - firstRow);
        sourceMean.topLeftCorner(rows, sources) =
            q.mean(Group::s).middleRows(firstRow, rows).template cast<Scalar>();
        sourceMean.col(sources).setOnes();
        sourceMean.bottomRows(blockRows - rows).setZero();
        sourceVariance.topRows(rows) =
            q.logVariance(Group::s).middleRows(firstRow, rows).template cast<Scalar>();
        sourceVariance.topRows(rows) = sourceVariance.topRows(rows).exp();
        sourceVariance.bottomRows(blockRows - rows).setZero();
        sourceMoment = sourceMean.square();
        sourceMoment.leftCols(sources) += sourceVariance;
    }

    Block<Scalar> input_, fromWeights_, total_, shrink_; // μ, u_w, u, κ
};

} // namespace prunescope::nfa
