#pragma once

#include "core/nfa/training.h"
#include "core/run/snapshot.h"

namespace prunescope {

/// Computed in Eigen's own storage first: in a std::vector, the last bits would depend on its alignment.
template <typename Value = double>
std::vector<Value> toVector(const Eigen::ArrayXXd& values) {
    return {values.data(), values.data() + values.size()};
}

/// What a snapshot needs to know of the table, a number for each column.
struct ColumnFacts {
    Eigen::ArrayXd counts;
    Eigen::ArrayXd rounding;
    Eigen::ArrayXd sds;
};

std::shared_ptr<const Snapshot> makeNfaSnapshot(const nfa::State& state, Index rowStep,
                                                std::shared_ptr<const ColumnFacts> columns);

} // namespace prunescope
