#pragma once

#include "core/table/cell_grid.h"

namespace prunescope {

/// Turns rows of text into columns, usually in one pass and without keeping the text. A column of words comes
/// back as a label, with its reason. `bytes` is the size of the text, if that is known. Throws InputError.
Table readColumns(const RowStream& rows, const Dialect& dialect, Index bytes = 0);

} // namespace prunescope
