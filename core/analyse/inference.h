#pragma once

#include "core/analyse/mapping.h"
#include "core/base/progress.h"

namespace prunescope {

/// What a network that is held fixed makes of some rows. Each matrix has a row for each of them.
struct Inference {
    Eigen::MatrixXd means; ///< of the sources in use, in the frame's order
    Eigen::MatrixXd sds;
    Eigen::MatrixXd cells; ///< the reconstruction, standardised
    Eigen::MatrixXd
        misses; ///< how far each cell is from what the others say of it, in standard deviations; 0 in a gap
    Eigen::VectorXd scores; ///< how unusual: like a standard Gaussian on rows that the model describes. NaN
                            ///< with no cells.
};

/// `rows` are standardised, with NaN in a gap, and `noise` holds each column's noise variance.
Inference infer(const Frame& frame, const Eigen::VectorXd& noise, const Eigen::MatrixXd& rows, int threads,
                const Progress& progress);

/// The best values for the rows' gaps: their reconstruction, moved towards any other places where they fit.
Eigen::MatrixXd guessesFor(const Frame& frame, const Eigen::VectorXd& noise, const Eigen::MatrixXd& rows,
                           const Inference& inference, int threads, const Progress& progress);

} // namespace prunescope
