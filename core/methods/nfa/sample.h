#pragma once

#include "core/base/index.h"
#include "core/methods/nfa/observations.h"

#include <optional>
#include <vector>

namespace prunescope::nfa {

/// The rows of a long table that training begins on. With many more, spare units earn their keep by bending
/// the sources to suit a factorised posterior, and each must then be taken out by a slow trial.
///
/// Saved runs hold posteriors over these rows, so how they are chosen is part of the file format.
struct Sample {
    static constexpr Index mostEvenRows = 5000;

    std::vector<Index> rows; ///< 0, rowStep, 2 rowStep, … and then others
    Index rowStep = 1;
    Observations data;
    double share = 1; ///< of the table's observed cells
};

/// Nothing for a table that is short enough to train on whole.
std::optional<Sample> sampleOf(const Observations& table);

} // namespace prunescope::nfa
