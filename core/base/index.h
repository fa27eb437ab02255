#pragma once

#include <cstddef>

namespace prunescope {

/// Counts and positions are signed throughout, as they are in Eigen and Qt.
using Index = std::ptrdiff_t;

/// How many pieces of `piece` cover `total`.
constexpr Index piecesOf(Index total, Index piece) {
    return (total + piece - 1) / piece;
}

} // namespace prunescope
