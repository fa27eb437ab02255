#pragma once

#include "core/store/fields.h"
#include "core/store/run_file.h"

// What a saved run holds of the window.
namespace prunescope {

/// Without the compared runs.
void describe(Fields& fields, SavedView& view);

/// Their costs keep so many binary digits, apart from the last, which is exact.
void describeCompared(Fields& fields, std::vector<RunSummary>& compared, int digits);

} // namespace prunescope
