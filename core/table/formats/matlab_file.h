#pragma once

#include "core/table/source.h"
#include "core/table/table.h"

namespace prunescope {

/// The real matrices in a .mat file, largest first. Vectors of one length count as one more, a column each.
/// Throws InputError.
QStringList matlabVariables(const Source& source);

/// Dialect::sheet is one of those, by default the first. Throws InputError or Cancelled.
Table readMatlab(const Source& source, Dialect dialect, const Progress& progress);

} // namespace prunescope
