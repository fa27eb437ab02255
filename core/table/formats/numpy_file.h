#pragma once

#include "core/table/source.h"
#include "core/table/table.h"

namespace prunescope {

/// A .npy file of plain numbers, in one or two dimensions. Throws InputError or Cancelled.
Table readNumPy(const Source& source, const Dialect& dialect, const Progress& progress);

} // namespace prunescope
