#pragma once

#include "core/table/outline.h"

namespace prunescope {

/// Passes on the rows that hold data, and returns notes on those it leaves out: comments, repeated headers,
/// empty rows, totals and footers. Throws InputError when a row does not fit the others.
QStringList forEachDataRow(const RowStream& rows, const Outline& outline,
                           const std::function<void(const Row&)>& take);

} // namespace prunescope
