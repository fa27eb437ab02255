#pragma once

#include "core/table/read_options.h"
#include "core/table/table.h"

namespace prunescope {

/// Decides what each column is for, from its cells and the user's wishes. Throws InputError.
void assignRoles(Table& table, const ReadOptions& options);

/// Whether the column is numbers that vary, so that a model could train on it.
bool canBeUsed(const Column& column);

} // namespace prunescope
