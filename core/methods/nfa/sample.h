#pragma once

#include "core/base/index.h"
#include "core/methods/nfa/observations.h"

#include <optional>
#include <vector>

namespace prunescope::nfa {

/// The rows of a long table that training begins on.
struct Sample {
    std::vector<Index> rows;
    Observations data;
    double share = 1; ///< of the table's observed cells
};

/// Nothing if no rows are given.
std::optional<Sample> sampleOf(const Observations& table, std::vector<Index> rows);

} // namespace prunescope::nfa
