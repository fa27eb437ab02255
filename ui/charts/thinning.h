#pragma once

#include "ui/charts/figure.h"

namespace prunescope::ui {

/// The points (i, valueAt(i)) for first ≤ i < count that lie in view, or enough of them to draw the same line
/// on an axis of this scale. Each bucket keeps its lowest and highest, so that spikes stay, and those where
/// it bends.
Points thinned(Index count, Range view, Index buckets, const std::function<double(Index)>& valueAt,
               Axis::Scale scale = Axis::Scale::Linear, Index first = 0);

/// For a line that is all spikes: only the lowest and highest, but found among every value.
Points thinned(const std::vector<double>& values, Range view, Index buckets);

} // namespace prunescope::ui
