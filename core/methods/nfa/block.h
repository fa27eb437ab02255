#pragma once

#include "core/base/index.h"

#include <Eigen/Core>

#include <algorithm>

namespace prunescope::nfa {

/// Rows are worked on in blocks that stay in the cache. The last block is padded with rows of zeros.
inline constexpr Index blockRows = 128;

template <typename Scalar>
using Block = Eigen::Array<Scalar, blockRows, Eigen::Dynamic>;

/// One column of a block.
template <typename Scalar>
using Lane = Eigen::Array<Scalar, blockRows, 1>;

/// Groups the blocks into the chunks that threads share out. It depends on the row count alone.
class Chunks {
public:
    explicit Chunks(Index rows)
        : blocks_(piecesOf(rows, blockRows)), perChunk_(std::max<Index>(4, piecesOf(blocks_, 64))) {}

    Index count() const { return piecesOf(blocks_, perChunk_); }
    Index firstBlock(Index chunk) const { return std::min(chunk * perChunk_, blocks_); }

private:
    Index blocks_;
    Index perChunk_;
};

} // namespace prunescope::nfa
