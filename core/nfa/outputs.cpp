#include "core/nfa/outputs.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/nfa/hidden_layer.h"

#include <numeric>
#include <vector>

namespace prunescope::nfa {

Eigen::MatrixXd outputGram(PosteriorView q, int threads, const std::stop_token& stop) {
    const InputWeights<float> weights(q);
    const Index size = weights.mean.cols() + 1;
    const Eigen::MatrixXd zero = Eigen::MatrixXd::Zero(size, size);
    const Chunks chunks(q.shape().rows);
    std::vector<Eigen::MatrixXd> sums(chunks.count(), zero);
    std::vector<HiddenLayer<float>> layers(threads);
    forEachChunk(chunks.count(), threads, [&](Index chunk, int thread) {
        HiddenLayer<float>& hidden = layers[thread];
        Eigen::ArrayXXf gram(size, size);
        for (Index block = chunks.firstBlock(chunk); block < chunks.firstBlock(chunk + 1); ++block) {
            throwIfCancelled(stop);
            hidden.forward(q, weights, block);
            gram.setZero();
            addRowSums(gram, hidden.output, hidden.output);
            gram.matrix().diagonal() = hidden.moment.colwise().sum();
            sums[chunk] += gram.matrix().cast<double>();
        }
    });
    return std::accumulate(sums.begin(), sums.end(), zero);
}

Eigen::MatrixXd reconstruct(PosteriorView q) {
    const InputWeights<double> weights(q);
    const Eigen::MatrixXd out = withBias<double>(q.mean(Group::B), q.mean(Group::b));
    Eigen::MatrixXd cells(q.shape().rows, q.shape().columns);
    HiddenLayer<double> hidden;
    for (Index first = 0; first < cells.rows(); first += blockRows) {
        const Index rows = std::min(blockRows, cells.rows() - first);
        hidden.forward(q, weights, first / blockRows);
        cells.middleRows(first, rows).noalias() = hidden.output.matrix().topRows(rows) * out;
    }
    return cells;
}

} // namespace prunescope::nfa
