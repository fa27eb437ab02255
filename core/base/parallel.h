#pragma once

#include "core/base/index.h"

#include <algorithm>
#include <functional>

namespace prunescope {

int processorCount();

/// How many of `threads` are worth sharing this many rows among.
constexpr int threadsForRows(Index rows, int threads) {
    constexpr Index rowsPerThread = 1500; // with fewer, waking a thread costs as much as it saves
    return static_cast<int>(std::clamp<Index>(rows / rowsPerThread, 1, threads));
}

/// Calls work(chunk, thread) for every chunk, on at most `threads` threads, with denormals flushed to zero:
/// the weights of dead units sink into that range, where arithmetic is many times slower.
/// Callers keep one result per chunk and add them in order, so the thread count never changes a result.
void forEachChunk(Index chunks, int threads, const std::function<void(Index chunk, int thread)>& work);

/// Long vectors are worked on in stretches that stay in the cache and spread over threads.
inline constexpr Index stretch = 4096;

/// Calls work(begin, length) for each stretch.
void forEachStretch(Index size, int threads, const auto& work) {
    forEachChunk(piecesOf(size, stretch), threads,
                 [&](Index chunk, int) { work(chunk * stretch, std::min(stretch, size - chunk * stretch)); });
}

} // namespace prunescope
