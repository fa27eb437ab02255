#include "core/base/row_sample.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace prunescope {
namespace {

std::vector<Index> oneFromEachStretch(Index total, Index step) {
    // The standard fixes this engine's numbers, and it is quick to seed.
    std::minstd_rand engine(total);
    std::vector<Index> rows;
    for (Index first = 0; first < total; first += step) {
        rows.push_back(first + static_cast<Index>(engine()) % std::min(step, total - first));
    }
    return rows;
}

} // namespace

RowSample::RowSample(Index total, Index most) : size_(total) {
    if (total > most) {
        *this = RowSample(total, oneFromEachStretch(total, piecesOf(total, most)));
    }
}

RowSample::RowSample(Index total, std::vector<Index> rows) : size_(std::ssize(rows)) {
    if (size_ < total) {
        step_ = piecesOf(total, size_);
        rows_ = std::make_shared<const std::vector<Index>>(std::move(rows));
    }
}

std::vector<Index> RowSample::list() const {
    std::vector<Index> every(rows_ ? 0 : size_);
    std::ranges::iota(every, 0);
    return rows_ ? *rows_ : every;
}

} // namespace prunescope
