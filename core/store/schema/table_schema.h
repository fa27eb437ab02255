#pragma once

#include "core/store/fields.h"
#include "core/store/run_file.h"

// What a saved run holds of its table.
namespace prunescope {

void describe(Fields& fields, SavedData& data);

/// Reading sets the values from the table.
void describeDataset(Fields& fields, Dataset& data, const Table& table);

} // namespace prunescope
