#include "core/methods/nfa/neighbour_start.h"

#include "core/base/cancel.h"
#include "core/base/linear_algebra.h"
#include "core/base/row_sample.h"

#include <queue>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace prunescope::nfa {
namespace {

constexpr Index mostNodes = 2000;
constexpr Index mostLandmarks = 64;
constexpr Index neighbours = 10;
constexpr float infinity = std::numeric_limits<float>::infinity();

/// For each node, the length and far end of each of its edges.
using Graph = std::vector<std::vector<std::pair<float, Index>>>;

/// The distance from each node (a row) to each of the cells' rows (a column), as the root mean square over
/// the columns that both have. One more column, at the usual distance, keeps rows that share few from looking
/// close.
Eigen::ArrayXXf distancesBetween(const Eigen::ArrayXXf& nodes, const Eigen::ArrayXXf& cells) {
    const auto seen = [](const Eigen::ArrayXXf& values) -> Eigen::MatrixXf {
        return (!values.isNaN()).cast<float>();
    };
    const auto known = [](const Eigen::ArrayXXf& values) -> Eigen::MatrixXf {
        return values.isNaN().select(0, values);
    };
    const Eigen::MatrixXf x = known(nodes);
    const Eigen::MatrixXf y = known(cells);
    const Eigen::ArrayXXf shared = seen(nodes) * seen(cells).transpose();
    const Eigen::MatrixXf squares = x.cwiseAbs2() * seen(cells).transpose() +
                                    seen(nodes) * y.cwiseAbs2().transpose() - 2 * x * y.transpose();
    const Eigen::ArrayXXf unknown = 1 - shared / static_cast<float>(nodes.cols());
    return ((squares.array().max(0) + 2 * unknown) / (shared + unknown)).sqrt();
}

/// Joins each node to its nearest, and adds the shortest tree through all (Prim), which bridges separate
/// pieces.
Graph connect(const Eigen::ArrayXXf& distances) {
    const Index count = distances.rows();
    Graph graph(count);
    const auto join = [&](Index one, Index other) {
        graph[one].emplace_back(distances(other, one), other);
        graph[other].emplace_back(distances(other, one), one);
    };
    std::vector<Index> order(count);
    const auto nearest = order.begin() + std::min(neighbours + 1, count); // the node itself is among them
    for (Index node = 0; node < count; ++node) {
        std::ranges::iota(order, 0);
        std::ranges::partial_sort(order, nearest, {}, [&](Index other) { return distances(other, node); });
        std::for_each(order.begin(), nearest, [&](Index other) { join(node, other); });
    }

    Eigen::ArrayXf gap = distances.col(0); // to the tree; infinite once in it
    std::vector<Index> via(count, 0);
    gap(0) = infinity;
    for (Index added = 1; added < count; ++added) {
        Index node = 0;
        gap.minCoeff(&node);
        join(node, via[node]);
        gap(node) = infinity;
        for (Index other = 0; other < count; ++other) {
            if (gap(other) < infinity && distances(other, node) < gap(other)) {
                gap(other) = distances(other, node);
                via[other] = node;
            }
        }
    }
    return graph;
}

/// Dijkstra's shortest paths.
Eigen::ArrayXf pathLengths(const Graph& graph, Index from) {
    Eigen::ArrayXf lengths = Eigen::ArrayXf::Constant(std::ssize(graph), infinity);
    std::priority_queue<std::pair<float, Index>, Graph::value_type, std::greater<>> frontier;
    frontier.emplace(lengths(from) = 0, from);
    while (!frontier.empty()) {
        const auto [length, node] = frontier.top();
        frontier.pop();
        if (length > lengths(node)) {
            continue;
        }
        for (const auto& [edge, other] : graph[node]) {
            if (length + edge < lengths(other)) {
                frontier.emplace(lengths(other) = length + edge, other);
            }
        }
    }
    return lengths;
}

/// Landmark MDS (de Silva and Tenenbaum): classical scaling of a few nodes, which then place the rest.
Eigen::MatrixXd layOut(const Graph& graph, Index count, const std::stop_token& stop) {
    const Index nodes = std::ssize(graph);
    std::vector<Index> landmarks(std::min(mostLandmarks, nodes));
    Eigen::MatrixXd squares(nodes, landmarks.size());
    for (Index i = 0; i < squares.cols(); ++i) {
        throwIfCancelled(stop);
        landmarks[i] = i * nodes / squares.cols();
        squares.col(i) = pathLengths(graph, landmarks[i]).square().cast<double>();
    }
    squares.rowwise() -= squares(landmarks, Eigen::all).colwise().mean().eval();
    squares.colwise() -= squares.rowwise().mean().eval();
    const auto [values, vectors] = symmetricEigen(-squares(landmarks, Eigen::all) / 2);
    const Index kept = std::min(count, (values.array() > 1e-8 * std::abs(values(0))).count());
    return -squares * vectors.leftCols(kept) * values.head(kept).array().rsqrt().matrix().asDiagonal() / 2;
}

/// A flat layout lays distant clusters on top of each other, and training seldom parts them again. So
/// neighbours attract and random pairs repel, under the kernel 1 / (1 + d²) of LargeVis and UMAP.
Eigen::MatrixXd untangle(const Graph& graph, const Eigen::MatrixXd& layout, Random& random,
                         const std::stop_token& stop) {
    constexpr int rounds = 200;
    constexpr int repulsions = 3;
    constexpr double spread = 5;
    const auto nodes = static_cast<double>(graph.size());
    Eigen::Matrix4Xf places = Eigen::Matrix4Xf::Zero(4, layout.rows());
    places.topRows(layout.cols()) =
        (layout.transpose() * spread * std::sqrt(nodes) / layout.col(0).norm()).cast<float>();
    for (int round = 0; round < rounds; ++round) {
        throwIfCancelled(stop);
        const float rate = static_cast<float>(rounds - round) / rounds;
        for (Index node = 0; node < places.cols(); ++node) {
            for (const auto& edge : graph[node]) {
                const Eigen::Vector4f toward = places.col(edge.second) - places.col(node);
                Eigen::Vector4f move = toward / (1 + toward.squaredNorm());
                for (int i = 0; i < repulsions; ++i) {
                    const Eigen::Vector4f away =
                        places.col(node) - places.col(static_cast<Index>(random.uniform() * nodes));
                    move += away / ((0.1F + away.squaredNorm()) * (1 + away.squaredNorm()));
                }
                places.col(node) += rate * move;
            }
        }
    }
    return places.topRows(layout.cols()).transpose().cast<double>();
}

} // namespace

Eigen::MatrixXd neighbourScores(const Observations& data, Index count, Random& random,
                                const std::stop_token& stop) {
    constexpr Index sliceRows = 128;
    const Index rows = data.values.rows();
    // A long table's graph has a sample of rows as its nodes, and every row starts where its nearest node
    // lies.
    const RowSample nodeRows(rows, mostNodes);
    const Eigen::ArrayXXf nodes = data.values(nodeRows, Eigen::all).cast<float>();
    Eigen::ArrayXXf distances(nodes.rows(), nodes.rows());
    std::vector<Index> nearest(rows);
    for (Index first = 0; first < rows; first += sliceRows) {
        throwIfCancelled(stop);
        const Eigen::ArrayXXf slice = distancesBetween(
            nodes, data.values.middleRows(first, std::min(sliceRows, rows - first)).cast<float>());
        for (Index row = first; row < first + slice.cols(); ++row) {
            slice.col(row - first).minCoeff(&nearest[row]);
            if (nodeRows.holds(row)) {
                nearest[row] = nodeRows.placeOf(row);
                distances.col(nodeRows.placeOf(row)) = slice.col(row - first);
            }
        }
    }
    const Graph graph = connect(distances);
    Eigen::MatrixXd layout = layOut(graph, count, stop);
    // On a line the order along the graph is already the best, and in many dimensions there is room enough.
    if (layout.cols() > 1 && layout.cols() <= 4) {
        layout = untangle(graph, layout, random, stop);
    }
    Eigen::MatrixXd scores = layout(nearest, Eigen::all);
    if (scores.cols() > 0) {
        scores.rowwise() -= scores.colwise().mean().eval();
        scores *= std::sqrt(static_cast<double>(rows)) / scores.col(0).norm();
    }
    return scores;
}

} // namespace prunescope::nfa
