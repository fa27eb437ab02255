#pragma once

#include "core/base/index.h"

#include <functional>

namespace prunescope {

int processorCount();

/// Calls work(chunk, thread) for every chunk, on at most `threads` threads, with denormals flushed to zero:
/// the weights of dead units sink into that range, where arithmetic is many times slower.
/// Callers keep one result per chunk and add them in order, so the thread count never changes a result.
void forEachChunk(Index chunks, int threads, const std::function<void(Index chunk, int thread)>& work);

} // namespace prunescope
