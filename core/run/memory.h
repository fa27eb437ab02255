#pragma once

#include "core/base/memory.h"
#include "core/run/settings.h"

namespace prunescope {

/// About the most that a run needs, in bytes. The settings must be resolved.
double memoryNeeded(const Settings& settings, Index rows, Index columns);

/// Throws InputError, saying what would fit, if the run needs more than `available` bytes.
void requireMemory(const Settings& settings, const Table& table, double available = availableMemory());

} // namespace prunescope
