#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace prunescope {

/// A column that says what another does. Both are places in the table.
struct Likeness {
    enum class Kind {
        Same,
        Rescaled, ///< a straight line from the other gives it, up to their rounding
        Near      ///< it differs only by a little noise
    };

    Index column = 0;
    Index original = 0;
    Kind kind = Kind::Same;
    double correlation = 1;
};

/// Among the used columns. Of a pair, the original is the one with more values, or else the first.
/// Neighbouring channels of a spectrum are alike by nature, and count only if they are the same, or plainly
/// in other units.
std::vector<Likeness> findLikenesses(const Table& table, const std::stop_token& stop);

} // namespace prunescope
