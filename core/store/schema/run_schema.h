#pragma once

#include "core/run/run.h"
#include "core/store/fields.h"

// What a saved run holds of a Run, apart from its models and its history.
namespace prunescope {

void describe(Fields& fields, Estimate& estimate);
void describe(Fields& fields, Settings& settings);
void describe(Fields& fields, Attempt::Limit& limit);
void describeState(Fields& fields, Run::State& state, const Table& table);

} // namespace prunescope
