#pragma once

#include "core/table/cell_grid.h"
#include "core/table/source.h"

namespace prunescope {

/// An xlsx sheet as the text that a spreadsheet would show, at full precision. A row's line is its number in
/// the sheet.
struct Sheet {
    QString name;
    CellGrid cells{}; ///< rows end at their last value
    Index width = 0;
    QStringList notes{};
};

/// Hidden ones last. Throws InputError.
QStringList workbookSheets(const Source& source);

/// Dialect::sheet or, by default, the first that holds numbers. Numbers are written with Dialect::decimal.
/// Throws InputError or Cancelled.
Sheet readWorkbook(const Source& source, const Dialect& dialect, const Progress& progress);

} // namespace prunescope
