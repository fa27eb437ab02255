#include "tests/support/checks.h"
#include "ui/charts/figure.h"
#include "ui/charts/thinning.h"

#include <QTest>

using namespace prunescope;
using namespace prunescope::ui;

namespace {

QString labels(Range range, Axis::Scale scale, int count) {
    QStringList texts;
    std::ranges::transform(roundTicks({{}, range, scale}, count), std::back_inserter(texts), &Tick::label);
    return texts.join(' ');
}

} // namespace

class FigureTest : public QObject {
    Q_OBJECT

private slots:
    void ticksAreRound() {
        using enum Axis::Scale;
        QCOMPARE(labels({-1300, 2600}, Linear, 4), "−1,000 0 1,000 2,000");
        QCOMPARE(labels({0.1, 0.7}, Linear, 4), "0.2 0.4 0.6");
        QCOMPARE(labels({0, 2.5}, Whole, 10), "0 1 2");
        QCOMPARE(labels({1e-8, 10}, Log, 5), "10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 1");
        QCOMPARE(labels({0.9e-7, 3.1e-7}, Log, 3), "1×10⁻⁷ 2×10⁻⁷ 3×10⁻⁷");
        QCOMPARE(labels(lanes(3), Lanes, 10), "3 2 1");
    }

    void aRangeOfOneValueGetsAWidth() {
        for (const double value : {0.0, -5.0, 1e9}) {
            const Range range = roundedOut({value, value});
            QVERIFY(range.span() > 0 && range.contains(value));
        }
    }

    void thinningKeepsTheEndsAndTheSpikes() {
        const Points points = thinned(1000, {0, 1000}, 100, [](Index i) { return i == 333 ? 9 : 0; });
        QVERIFY(points.size() <= 202);
        QCOMPARE(points.front(), QPointF(0, 0));
        QCOMPARE(points.back(), QPointF(999, 0));
        QVERIFY(points.contains(QPointF(333, 9)));
        QVERIFY(std::ranges::is_sorted(points, {}, &QPointF::x));
    }

    void aThinnedLineBendsWhereTheWholeOneDoes() {
        // It is held until 100, then sinks ever faster by eight decades, and is taken out at 1,234.
        const auto variance = [](Index i) {
            const double sunk = std::pow(static_cast<double>(std::max<Index>(0, i - 100)) / 20, 2);
            return i >= 1234 ? 1e-12 : std::pow(10.0, -std::min(8.0, sunk));
        };
        for (const Index buckets : {12, 60, 120}) {
            const Points points = thinned(1800, {0, 1800}, buckets, variance, Axis::Scale::Log);
            QVERIFY(points.contains(QPointF(100, 1)));
            QVERIFY(points.size() < 3 * buckets + 30);
        }
        const Points points = thinned(1800, {0, 1800}, 60, variance, Axis::Scale::Log);
        for (Index i = 1; i < 1800; ++i) {
            const auto after = std::ranges::lower_bound(points, static_cast<double>(i), {}, &QPointF::x);
            const double share = (static_cast<double>(i) - after[-1].x()) / (after->x() - after[-1].x());
            COMPARE_NEAR(std::lerp(std::log10(after[-1].y()), std::log10(after->y()), share),
                         std::log10(variance(i)), 0.05);
        }
    }
};

QTEST_APPLESS_MAIN(FigureTest)
#include "figure_test.moc"
