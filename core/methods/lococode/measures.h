#pragma once

#include "core/base/row_sample.h"
#include "core/methods/lococode/loss.h"

#include <functional>
#include <stop_token>
#include <vector>

namespace prunescope::lococode {

/// A unit is in use while std(h_i) ‖W_i‖ is above this.
inline constexpr double unitThreshold = 0.1;

/// So many rows are enough to measure a network on.
inline constexpr Index measuredRows = 1024;

/// A network, measured on some rows.
struct Measures {
    /// Each as it enters the loss. T1 and T2 count from their values in a network whose units are all off, so
    /// that a dead unit costs nothing.
    Terms terms{};
    double emptyLoss = 0;     ///< what that leaves out
    Eigen::ArrayXd squares{}; ///< the mean squared error of each column
    Eigen::ArrayXd swings{};  ///< std(h_i) ‖W_i‖
    Eigen::ArrayXd codeMeans{};
    Eigen::ArrayXd codeTerms{}; ///< each unit's part of T1 that depends on its code, counted likewise

    double cost() const { return terms.error + terms.t1 + terms.t2; }
};

/// Calls visit(batch, place of its first row among these) for these rows.
void forEachBatch(const Network& network, const Cells& cells, const RowSample& sample,
                  const std::stop_token& stop, const std::function<void(const Batch<float>&, Index)>& visit);

Measures measure(const Network& network, const Cells& cells, const Penalty& penalty, const RowSample& sample,
                 const std::stop_token& stop = {});

/// The mean squared error of each column in cells that the network is not shown, which is what a filled gap
/// has. Every cell of these rows is hidden once: alone or, in a wide table, with one in 32
/// of its row.
Eigen::ArrayXd hiddenCellSquares(const Network& network, const Cells& cells, const RowSample& sample);

/// What the penalty would fall by without each unit.
Eigen::ArrayXd unitPenalties(const Network& network, const Penalty& penalty, const Measures& measures);

/// For each of these units, what the error would rise by if it went and the others made up for it by least
/// squares.
Eigen::ArrayXd errorsWithout(const std::vector<Index>& units, const Network& network, const Cells& cells,
                             const RowSample& sample);

} // namespace prunescope::lococode
