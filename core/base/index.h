#pragma once

#include <cstddef>

namespace prunescope {

/// Counts and positions are signed throughout, as they are in Eigen and Qt.
using Index = std::ptrdiff_t;

/// How many pieces of `size` cover `total`.
constexpr Index piecesOf(Index total, Index size) {
    return (total + size - 1) / size;
}

} // namespace prunescope
