#pragma once

#include "core/table/cell_grid.h"
#include "core/table/source.h"

namespace prunescope {

/// Fills in the encoding and the separator, where they are unset. Throws InputError.
void guessTextDialect(const Source& source, Dialect& dialect);

/// Decodes the text and splits it into rows, a little at a time. Throws InputError or Cancelled.
void splitText(const Source& source, const QString& encoding, char separator, const RowVisitor& visitor,
               const Progress& progress);

} // namespace prunescope
