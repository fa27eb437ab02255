#pragma once

#include "core/methods/nfa/observations.h"
#include "core/table/dataset.h"

#include <algorithm>

namespace prunescope {

/// Of rows 0, rowStep, 2 rowStep, …
inline nfa::Observations observationsOf(const Dataset& data, Index rowStep = 1) {
    Eigen::ArrayXd steps(data.columns.size());
    std::ranges::transform(data.columns, steps.begin(),
                           [](const ColumnScale& column) { return column.step / column.scale; });
    return {Eigen::ArrayXXd::Map(data.values.data(), data.rows,
                                 steps.size())(Eigen::seq(0, Eigen::last, rowStep), Eigen::all),
            steps};
}

/// The row step that leaves enough for a linear model.
inline Index sampleStepOf(const Dataset& data) {
    return piecesOf(data.rows, std::clamp<Index>(2'000'000 / std::ssize(data.columns), 500, 10'000));
}

} // namespace prunescope
