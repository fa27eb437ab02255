#include "core/methods/nfa/sampled_cost.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/methods/nfa/cost.h"
#include "core/methods/nfa/hidden_layer.h"

#include <cmath>

namespace prunescope::nfa {
namespace {

/// Unbiased draws of the misfit ½ Σ τ E(x − f)², less its rounding term. Three things keep their scatter
/// small.
///  - B and b enter linearly, so they are averaged exactly.
///  - Each draw is paired with its mirror image, which cancels the first-order terms.
///  - A source drawn ε deviations from its mean adds about ½ (1 − s̃ × prior precision) ε² at the optimum.
///  That
///    term's known mean stands in for it.
class MisfitSampler {
public:
    MisfitSampler(PosteriorView q, const AwakeNetwork& network, const Observations& data)
        : q_(q), data_(data), precision_(expectedPrecision(q, Group::v_x)),
          sourcePrecision_((-2 * q.mean(Group::v_s)(q.layout().sources().awake, 0)).exp().cast<float>()),
          in_(network), outMean_(network.outMean.cast<float>()),
          outVariance_(network.outVariance.cast<float>()) {}

    double drawPair(Random& random, const std::stop_token& stop) const {
        const Index sources = in_.squared.rows();
        const Eigen::ArrayXXf weightNoise =
            in_.variance.sqrt() * random.gaussians<Eigen::ArrayXXf>(sources + 1, in_.mean.cols());
        double misfit = 0;
        for (Index first = 0; first < q_.shape().rows; first += blockRows) {
            throwIfCancelled(stop);
            const Index rows = std::min(blockRows, q_.shape().rows - first);
            const Eigen::ArrayXXf cells = data_.values.middleRows(first, rows).cast<float>();
            const Eigen::ArrayXXf mean = q_.mean(Group::s).middleRows(first, rows).cast<float>();
            Eigen::ArrayXXf variance = q_.logVariance(Group::s).middleRows(first, rows).cast<float>();
            variance = variance.exp();
            const auto epsilon = random.gaussians<Eigen::ArrayXXf>(rows, sources);
            for (const float sign : {1.0F, -1.0F}) {
                misfit +=
                    misfitOf(cells, mean + sign * variance.sqrt() * epsilon, in_.mean + sign * weightNoise) /
                    2;
            }
            misfit -=
                ((1 - variance.rowwise() * sourcePrecision_.transpose()).max(0) * (epsilon.square() - 1))
                    .sum() /
                2;
        }
        return misfit + sleepersExcess(random);
    }

private:
    /// AwakeNetwork takes a sleeping unit's h² as a constant. With no unit in use the biases' prior grows
    /// without bound, and h² is 1. One row stands for all.
    double sleepersExcess(Random& random) const {
        const auto row = static_cast<Index>(random.uniform() * static_cast<double>(q_.shape().rows));
        Eigen::ArrayXd moments =
            expectedPrecision(q_, Group::v_s).inverse(); // E s², from the prior if it is asleep
        moments(q_.layout().sources().awake) =
            (q_.mean(Group::s).row(row).square() + q_.logVariance(Group::s).row(row).exp()).transpose();
        double excess = 0;
        for (const Index unit : q_.layout().units().asleep) { // whose Ā is 0
            const double variance = std::exp(q_.logVariance(Group::a)(unit)) +
                                    (q_.logVariance(Group::A).row(unit).transpose().exp() * moments).sum();
            const double output =
                std::tanh(q_.mean(Group::a)(unit) + std::sqrt(variance) * random.gaussian());
            excess += (precision_ * data_.counts * q_.logVariance(Group::B).col(unit).exp()).sum() / 2 *
                      (output * output - sleepingMoment);
        }
        return excess;
    }

    double misfitOf(const Eigen::ArrayXXf& cells, const Eigen::MatrixXf& sources,
                    const Eigen::MatrixXf& in) const {
        Eigen::MatrixXf inputs = sources * in.topRows(sources.cols());
        inputs.rowwise() += in.row(sources.cols());
        Eigen::MatrixXf outputs = Eigen::MatrixXf::Ones(cells.rows(), in.cols() + 1);
        outputs.leftCols(in.cols()) = inputs.array().tanh();
        Eigen::ArrayXXf squares = (cells - (outputs * outMean_).array()).square();
        outputs = outputs.cwiseAbs2();
        squares.matrix().noalias() += outputs * outVariance_;
        squares = cells.isNaN().select(0, squares);
        return (squares.colwise().sum().transpose().cast<double>() * precision_).sum() / 2;
    }

    PosteriorView q_;
    const Observations& data_;
    Eigen::ArrayXd precision_;
    Eigen::ArrayXf sourcePrecision_;
    InputWeights<float> in_;
    Eigen::MatrixXf outMean_;
    Eigen::MatrixXf outVariance_;
};

} // namespace

Estimate sampleCost(PosteriorView q, const Observations& data, std::uint32_t seed, int threads,
                    const std::stop_token& stop, Index pairs) {
    Posterior gradient(q.layout());
    const Evaluation formula = CostFunction<float>(data, threads).evaluate(q, gradient.edit(), stop);
    const double formulaMisfit =
        (expectedPrecision(q, Group::v_x) * (formula.squares - data.counts * data.rounding)).sum() / 2;

    const MisfitSampler sampler(q, awakeNetwork(q), data);
    Eigen::ArrayXd misfits(pairs);
    forEachChunk(pairs, threads, [&](Index pair, int) {
        Random random(seed, Random::Stream::Sampling, static_cast<std::uint32_t>(pair));
        misfits(pair) = sampler.drawPair(random, stop);
    });
    const double variance = (misfits - misfits.mean()).square().sum() / static_cast<double>(pairs - 1);
    return {formula.cost - formulaMisfit + misfits.mean(), std::sqrt(variance / static_cast<double>(pairs))};
}

} // namespace prunescope::nfa
