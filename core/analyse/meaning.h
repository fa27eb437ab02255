#pragma once

#include "core/analyse/yardstick.h"
#include "core/model/frame.h"

namespace prunescope {

/// How much one source moves one column.
struct Effect {
    Index column = 0;
    double share = 0; ///< of the column's variance, alone or with other sources
    double trend = 0; ///< the correlation of the column's change with the source's
};

/// What the sources stand for.
struct Meaning {
    /// An effect this large makes a column one of the source's own.
    static constexpr double strong = 0.1;

    std::vector<std::vector<Effect>> effects{}; ///< by source id: on every column, the largest first
    std::vector<Index> unexplained{};           ///< columns that are nine tenths noise

    /// "heat ↑ 96%, flow ↓ 40%"
    QString strongestText(Index source, const Yardstick& yardstick) const;
    QString unexplainedText(const Yardstick& yardstick) const;
};

Meaning meaningOf(const Frame& frame);

/// Every column as one source moves through its values, while the others stay at their medians.
struct Response {
    static constexpr Index steps = 100;

    std::vector<double> source{};               ///< steps + 1 even values
    std::vector<std::vector<double>> columns{}; ///< standardised, at each of those
};

Response responseTo(const SourceEstimate& source, const Frame& frame);

} // namespace prunescope
