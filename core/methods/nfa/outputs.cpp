#include "core/methods/nfa/outputs.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/methods/nfa/hidden_layer.h"

#include <vector>

namespace prunescope::nfa {
namespace {

/// T × D numbers, which fill(hidden, cells) makes a block at a time.
Eigen::ArrayXXd perCell(PosteriorView q, const AwakeNetwork& network, const auto& fill) {
    const InputWeights<double> weights(network);
    Eigen::ArrayXXd all(q.shape().rows, q.shape().columns);
    Block<double> cells(blockRows, all.cols());
    HiddenLayer<double> hidden;
    for (Index first = 0; first < all.rows(); first += blockRows) {
        hidden.forward(q, weights, first / blockRows);
        fill(hidden, cells);
        const Index rows = std::min(blockRows, all.rows() - first);
        all.middleRows(first, rows) = cells.topRows(rows);
    }
    return all;
}

} // namespace

OutputMoments outputMoments(PosteriorView q, int threads, const std::stop_token& stop) {
    const InputWeights<float> weights(awakeNetwork(q));
    const Index size = weights.mean.cols() + 1;
    OutputMoments total{Eigen::MatrixXd::Zero(size, size), Eigen::VectorXd::Zero(size)};
    const Chunks chunks(q.shape().rows);
    std::vector<OutputMoments> sums(chunks.count(), total);
    std::vector<HiddenLayer<float>> layers(threads);
    forEachChunk(chunks.count(), threads, [&](Index chunk, int thread) {
        HiddenLayer<float>& hidden = layers[thread];
        Eigen::ArrayXXf products(size, size);
        for (Index block = chunks.firstBlock(chunk); block < chunks.firstBlock(chunk + 1); ++block) {
            throwIfCancelled(stop);
            hidden.forward(q, weights, block);
            products.setZero();
            addRowSums(products, hidden.output, hidden.output);
            sums[chunk].products += products.matrix().cast<double>();
            sums[chunk].variances +=
                (hidden.moment - hidden.output.square()).colwise().sum().matrix().cast<double>();
        }
    });
    for (const OutputMoments& sum : sums) {
        total.products += sum.products;
        total.variances += sum.variances;
    }
    return total;
}

HiddenActivity hiddenActivity(PosteriorView q, std::span<const Index> units) {
    Roster chosen;
    chosen.awake.assign(units.begin(), units.end());
    const Layout layout(q.shape(), chosen, q.layout().sources(), q.layout().components());
    const InputWeights<float> weights(awakeNetwork(q.under(layout)));
    const Index count = std::ssize(units);
    HiddenActivity all{Eigen::ArrayXXf(q.shape().rows, count), Eigen::ArrayXXf(q.shape().rows, count)};
    HiddenLayer<float> hidden;
    for (Index first = 0; first < q.shape().rows; first += blockRows) {
        hidden.forward(q, weights, first / blockRows);
        const Index rows = std::min(blockRows, q.shape().rows - first);
        all.input.middleRows(first, rows) = hidden.input().topRows(rows);
        all.output.middleRows(first, rows) = hidden.output.topLeftCorner(rows, count);
    }
    return all;
}

Eigen::ArrayXd unitShares(PosteriorView q, const Eigen::ArrayXd& outputVariance) {
    const std::vector<Index>& awake = q.layout().units().awake;
    Eigen::ArrayXd sent = Eigen::ArrayXd::Zero(q.shape().units);
    for (Index j = 0; j < outputVariance.size(); ++j) {
        sent(awake[j]) = outputVariance(j) * q.mean(Group::B).col(awake[j]).square().sum();
    }
    return sent / (sent.sum() + (2 * q.mean(Group::v_x)).exp().sum());
}

Eigen::ArrayXXd predictedMeans(PosteriorView q) {
    const AwakeNetwork network = awakeNetwork(q);
    return perCell(q, network, [&](const HiddenLayer<double>& hidden, Block<double>& cells) {
        setProduct(cells, hidden.output, network.outMean);
    });
}

// Σ_j B̄_kj² ownVariance_j + Σ_j B̃_kj moment_j + b̃_k + E exp(2 v_x)
Eigen::ArrayXXd variancesGivenSources(PosteriorView q) {
    const AwakeNetwork network = awakeNetwork(q);
    const Eigen::ArrayXXd squared = network.outMean.topRows(network.units()).square();
    Eigen::ArrayXXd variance = network.outVariance;
    variance.bottomRows<1>() += (2 * q.mean(Group::v_x) + 2 * q.variance(Group::v_x)).exp().transpose();
    return perCell(q, network, [&](const HiddenLayer<double>& hidden, Block<double>& cells) {
        setProduct(cells, hidden.moment, variance);
        addProduct(cells, hidden.ownVariance, squared);
    });
}

SourceMoments sourceMoments(PosteriorView q, Axes axes) {
    Eigen::MatrixXd mean = q.mean(Group::s);
    Eigen::MatrixXd variance = q.logVariance(Group::s);
    variance = variance.array().exp();
    if (axes == Axes::Reported && q.layout().hasMixture()) {
        mean *= q.mean(Group::R).matrix().transpose();
        variance *= q.mean(Group::R).square().matrix().transpose();
    }
    // A sleeping source has its prior.
    SourceMoments all{Eigen::ArrayXXd::Zero(mean.rows(), q.shape().sources),
                      expectedPrecision(q, Group::v_s).inverse().transpose().replicate(mean.rows(), 1)};
    all.mean(Eigen::all, q.layout().sources().awake) = mean;
    all.variance(Eigen::all, q.layout().sources().awake) = variance;
    return all;
}

std::vector<Bump> priorOf(PosteriorView q, Index source) {
    if (!q.layout().hasMixture() || !q.layout().sources().isAwake(source)) {
        return {{.sd = std::exp(q.mean(Group::v_s)(source))}};
    }
    const Index i = q.layout().sources().placeOf(source);
    std::vector<Bump> bumps(mixtureComponents);
    const Eigen::ArrayXXd weights = mixtureWeights(q);
    for (Index c = 0; c < weights.cols(); ++c) {
        bumps[c] = {weights(i, c), q.mean(Group::m_z)(i, c), std::exp(q.mean(Group::v_z)(i, c))};
    }
    return bumps;
}

Eigen::ArrayXd sourceRelevance(PosteriorView q) {
    const auto [mean, variance] = sourceMoments(q);
    return (mean.rowwise() - mean.colwise().mean().eval()).square().colwise().sum() /
           variance.colwise().sum();
}

} // namespace prunescope::nfa
