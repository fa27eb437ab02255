#pragma once

#include <QString>

namespace prunescope {

/// The bytes that this process may use: the machine's memory, or less under `ulimit` or a control group.
double availableMemory();

/// The lowest limit of this process's control group and of those above it; infinite if there is none. `root`
/// is where /proc and /sys are.
double controlGroupLimit(const QString& root = {});

} // namespace prunescope
