#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace prunescope {

/// Makes missing, with a note, each number such as −999 or 9999 that lies far outside the rest of its column.
void removeMissingCodes(Table& table, const std::stop_token& stop);

/// Lists and notes the cells of the used columns that lie far from the others, as the model sees them. They
/// stay.
void findExtremes(Table& table, const std::stop_token& stop);

} // namespace prunescope
