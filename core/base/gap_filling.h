#pragma once

#include "core/base/index.h"

#include <vector>

namespace prunescope {

/// For each missing cell of a table, column by column.
struct GapFilling {
    std::vector<double> mean{};
    std::vector<double> variance{};

    /// From three arrays of the table's shape.
    static GapFilling where(const auto& isGap, const auto& means, const auto& variances) {
        GapFilling gaps;
        for (Index k = 0; k < isGap.cols(); ++k) {
            for (Index row = 0; row < isGap.rows(); ++row) {
                if (isGap(row, k)) {
                    gaps.mean.push_back(means(row, k));
                    gaps.variance.push_back(variances(row, k));
                }
            }
        }
        return gaps;
    }
};

} // namespace prunescope
