#pragma once

#include "core/table/cell_grid.h"
#include "core/table/read_options.h"

#include <stop_token>

namespace prunescope {

/// Decodes a text file and splits it into cells. Throws InputError.
CellGrid splitText(QByteArray bytes, const ReadOptions& options, const std::stop_token& stop);

} // namespace prunescope
