#pragma once

#include "core/run/edit.h"

namespace prunescope {

/// Whether a change in sampled cost is within two standard errors of 0, or within the nat or so that depends
/// on where training happens to stop.
bool isTooCloseToCall(Estimate costChange);

/// What has come of a try so far: whether the units survived and, at its end, what it did to the cost.
/// It began from iteration `start`, and `past` ends at its newest frame.
QString reportOnTry(const Edit& edit, int start, const Past& past, const Frame& newest);

} // namespace prunescope
