#pragma once

#include "core/methods/nfa/observations.h"
#include "core/table/dataset.h"

#include <algorithm>

namespace prunescope {

/// δ of each column, on the scale that the model sees.
inline Eigen::ArrayXd stepsOf(const Dataset& data) {
    Eigen::ArrayXd steps(data.columns.size());
    std::ranges::transform(data.columns, steps.begin(),
                           [](const ColumnScale& column) { return column.step / column.scale; });
    return steps;
}

inline auto cellsOf(const Dataset& data) {
    return Eigen::ArrayXXd::Map(data.values.data(), data.rows, std::ssize(data.columns));
}

inline nfa::Observations observationsOf(const Dataset& data) {
    return {cellsOf(data), stepsOf(data)};
}

/// Of as many rows as a linear model needs.
inline nfa::Observations sampleForLinearModel(const Dataset& data) {
    const RowSample rows(data.rows, std::clamp<Index>(2'000'000 / std::ssize(data.columns), 500, 10'000));
    return {cellsOf(data)(rows, Eigen::all), stepsOf(data)};
}

} // namespace prunescope
