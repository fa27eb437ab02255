#pragma once

#include "core/history/fork.h"

namespace prunescope {

/// Whether a change in cost is within two standard errors of 0, or within the method's resolution.
bool isTooCloseToCall(Estimate costChange, Method method);

/// What has come of a try so far: whether the units survived and, at its end, what it did to the cost.
/// It began from iteration `start`, and `past` ends at its newest frame.
QString reportOnTry(const Edit& edit, int start, const Past& past, const Frame& newest);

} // namespace prunescope
