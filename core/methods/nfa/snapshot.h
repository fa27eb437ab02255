#pragma once

#include "core/methods/nfa/training.h"
#include "core/model/eigen_lists.h"
#include "core/model/snapshot.h"

namespace prunescope {

/// What a snapshot needs to know of the table, a number for each column.
struct ColumnFacts {
    Eigen::ArrayXd counts;
    Eigen::ArrayXd rounding;
    std::vector<double> variances;
};

/// `q` holds rows 0, rowStep, 2 rowStep, … and has been trained on `share` of the table's cells.
std::shared_ptr<Snapshot> makeNfaSnapshot(nfa::Posterior q, const nfa::Progress& progress, Index rowStep,
                                          double share, std::shared_ptr<const ColumnFacts> columns);

/// To read a saved one into.
std::shared_ptr<Snapshot> blankNfaSnapshot(std::shared_ptr<const ColumnFacts> columns);

} // namespace prunescope
