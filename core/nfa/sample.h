#pragma once

#include "core/nfa/observations.h"
#include "core/nfa/posterior.h"

#include <optional>
#include <stop_token>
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

/// Takes a posterior over the sample to the whole table: the other rows get their most probable sources.
Posterior widened(PosteriorView q, const Sample& sample, const Observations& table, int threads,
                  const std::stop_token& stop);

} // namespace prunescope::nfa
