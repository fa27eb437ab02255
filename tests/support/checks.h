#pragma once

#include <QTest>

#include <cmath>
#include <stop_token>

/// Fails, showing both numbers, unless they are within the tolerance. NaN never is.
#define COMPARE_NEAR(actual, expected, tolerance)                                                            \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance), qPrintable(QString("%1 is not within %2 of %3") \
                                                                            .arg(actual, 0, 'g', 12)         \
                                                                            .arg(tolerance)                  \
                                                                            .arg(expected, 0, 'g', 12)))

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(text))

namespace prunescope::testing {

inline std::stop_token alreadyStopped() {
    std::stop_source source; // NOLINT(misc-const-correctness): only libstdc++ makes request_stop const
    source.request_stop();
    return source.get_token();
}

} // namespace prunescope::testing
