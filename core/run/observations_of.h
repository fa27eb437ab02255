#pragma once

#include "core/nfa/observations.h"
#include "core/table/dataset.h"

#include <algorithm>

namespace prunescope {

inline nfa::Observations observationsOf(const Dataset& data) {
    Eigen::ArrayXd steps(data.columns.size());
    std::ranges::transform(data.columns, steps.begin(),
                           [](const ColumnScale& column) { return column.step / column.scale; });
    return {Eigen::ArrayXXd::Map(data.values.data(), data.rows, steps.size()), steps};
}

} // namespace prunescope
