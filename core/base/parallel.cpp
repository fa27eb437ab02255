#include "core/base/parallel.h"

#include <omp.h>
#ifdef __SSE__
#include <pmmintrin.h>
#endif

#include <algorithm>
#include <exception>

namespace prunescope {
namespace {

/// Runs work(), and returns what it threw, since an exception may not leave an OpenMP region.
std::exception_ptr runFlushingDenormals(const auto& work) {
#ifdef __SSE__
    const unsigned int mode = _mm_getcsr();
    _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
    std::exception_ptr failure;
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
#ifdef __SSE__
    _mm_setcsr(mode);
#endif
    return failure;
}

} // namespace

int processorCount() {
    return omp_get_num_procs();
}

void forEachChunk(Index chunks, int threads, const std::function<void(Index, int)>& work) {
    if (threads == 1 || chunks == 1) { // even a team of one costs OpenMP a system call
        const auto failure = runFlushingDenormals([&] {
            for (Index chunk = 0; chunk < chunks; ++chunk) {
                work(chunk, 0);
            }
        });
        if (failure) {
            std::rethrow_exception(failure);
        }
        return;
    }
    std::exception_ptr failure;
#pragma omp parallel for schedule(static) num_threads(threads)
    for (Index chunk = 0; chunk < chunks; ++chunk) {
        if (const auto thrown = runFlushingDenormals([&] { work(chunk, omp_get_thread_num()); })) {
#pragma omp critical
            failure = thrown;
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

} // namespace prunescope
