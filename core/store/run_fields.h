#pragma once

#include "core/base/estimate.h"
#include "core/base/fields.h"
#include "core/run/settings.h"

// What a saved run holds of the plain values that others save too.
namespace prunescope {

void describe(Fields& fields, Estimate& estimate);
void describe(Fields& fields, Settings& settings);

} // namespace prunescope
