#pragma once

#include "core/base/bump.h"
#include "core/base/plain_network.h"
#include "core/base/progress.h"

#include <vector>

namespace prunescope::nfa {

/// Each matrix has a row for each row that was placed.
struct Placement {
    Eigen::MatrixXd means; ///< of the sources
    Eigen::MatrixXd sds;
    Eigen::ArrayXXd leverages;   ///< the share of each cell's own noise that the sources take up
    Eigen::ArrayXd priorSquares; ///< the sources' distance from their priors, in standard deviations, squared
};

/// What the doubt about where rows lie does to their cells. Both are 0 in a row without gaps.
struct Doubt {
    Eigen::ArrayXXd shifts; ///< of the mean, towards the other places where the row fits
    Eigen::ArrayXXd variances;
};

/// Finds the sources of rows, which have NaN in a gap, under a network that is held fixed. Threads may share
/// it.
class RowPlacer {
public:
    static constexpr Index mostStarts = 1000;

    /// `precision` is each column's. A curled surface has many local optima, so a row starts from those of
    /// `starts`, the sources of some training rows, that give the cells most like its own.
    RowPlacer(PlainNetwork network, Eigen::VectorXd precision, std::vector<std::vector<Bump>> priors,
              Eigen::MatrixXd starts);

    /// The most probable sources.
    Placement place(const Eigen::MatrixXd& rows) const;
    /// `homes` are the sources that the rows have been given.
    Doubt doubtAbout(const Eigen::MatrixXd& rows, const Eigen::MatrixXd& homes) const;

private:
    /// Each matrix has a column for each row.
    struct Evidence {
        Eigen::MatrixXd cells;     ///< 0 in a gap
        Eigen::MatrixXd precision; ///< likewise
        Eigen::MatrixXd distances; ///< to each landmark
    };

    Evidence evidenceOf(const Eigen::MatrixXd& rows) const;

    PlainNetwork network_;
    Eigen::VectorXd precision_;
    std::vector<std::vector<Bump>> priors_;
    Eigen::MatrixXd starts_;
    Eigen::MatrixXd landmarks_; ///< the cells that the starts give
    Eigen::MatrixXd landmarkSquares_;
};

/// Calls work(first, count), side by side, for as many rows at a time as a RowPlacer fits in the cache.
void forEachRowSlice(Index rows, int threads, const Progress& progress,
                     const std::function<void(Index, Index)>& work);

} // namespace prunescope::nfa
