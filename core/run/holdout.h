#pragma once

#include "core/run/outcomes.h"
#include "core/table/dataset.h"

namespace prunescope {

/// Root mean square errors on the hidden cells, in their columns' standard deviations.
struct HoldoutScore {
    double error = 0;
    double linearError = 0; ///< of factor analysis, with as many factors as there are sources in use
    Index cells = 0;
};

/// Cells that are kept from the model, so that it can be scored on what it has not seen. They are the same
/// for every seed, so that runs can be compared.
class Holdout {
public:
    /// Makes that share of the data's cells into gaps. A column always keeps a few.
    Holdout(Dataset& data, double share);

    /// `filling` covers every gap that the model saw, in both.
    GapFilling ofRealGaps(const Dataset& data, const GapFilling& filling) const;
    /// Nothing if no cell is hidden.
    std::optional<HoldoutScore> score(const Dataset& data, const GapFilling& filling, Index sources,
                                      const std::stop_token& stop) const;

private:
    /// Calls visit(gap, hidden) for each gap in turn, with its place among the hidden cells if it is one.
    void forEachGap(const Dataset& data, const auto& visit) const;

    std::vector<Index> places_; ///< in Dataset::values, rising
    std::vector<double> values_;
    std::vector<double> sds_; ///< of each column
};

} // namespace prunescope
