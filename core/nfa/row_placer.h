#pragma once

#include "core/base/bump.h"
#include "core/base/index.h"
#include "core/base/plain_network.h"

#include <vector>

namespace prunescope::nfa {

/// Each matrix has a row for each row that was placed.
struct Placement {
    Eigen::MatrixXd means; ///< of the sources
    Eigen::MatrixXd sds;
    Eigen::ArrayXXd leverages;   ///< the share of each cell's own noise that the sources take up
    Eigen::ArrayXd priorSquares; ///< the sources' distance from their priors, in standard deviations, squared
};

/// Finds the most probable sources of rows, under a network that is held fixed. Threads may share it.
class RowPlacer {
public:
    /// As many as fit the cache.
    static constexpr Index rowsAtOnce = 128;

    /// A curled surface has many local optima, so a row starts from whichever of `starts`, the sources of
    /// some training rows, gives the cells most like its own.
    RowPlacer(PlainNetwork network, std::vector<std::vector<Bump>> priors, Eigen::MatrixXd starts);

    /// Both are 0 in a gap.
    Placement place(const Eigen::MatrixXd& cells, const Eigen::MatrixXd& precision) const;

private:
    PlainNetwork network_;
    std::vector<std::vector<Bump>> priors_;
    Eigen::MatrixXd starts_;
    Eigen::MatrixXd landmarks_; ///< the cells that the starts give
    Eigen::MatrixXd landmarkSquares_;
};

} // namespace prunescope::nfa
