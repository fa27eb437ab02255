// This file alone is compiled for any x86-64, and runs before the others' start-up code, which may already
// use AVX2.

#ifdef PRUNESCOPE_HAS_WINDOW
#include <QApplication>
#include <QMessageBox>
#endif

#include <cstdio>
#include <cstdlib>

namespace {

constexpr auto message = "This build of prunescope needs a processor with AVX2 and FMA, which most have had "
                         "since 2013. For this one, build it from source with -DPRUNESCOPE_X86_64_V3=OFF.";

// glibc hands a constructor the program's arguments.
[[gnu::constructor(101)]] void requireProcessor([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2")) {
        return;
    }
    std::fputs(message, stderr);
    std::fputc('\n', stderr);
#ifdef PRUNESCOPE_HAS_WINDOW
    const QApplication application(argc, argv);
    QMessageBox::critical(nullptr, "prunescope", message);
#endif
    std::_Exit(1);
}

} // namespace
