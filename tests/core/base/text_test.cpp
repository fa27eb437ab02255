#include "core/base/text.h"

#include <QTest>

using namespace prunescope;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale::German); }

    void fixed() {
        QCOMPARE(fixedText(-1556.24, 1), "−1,556.2");
        QCOMPARE(fixedText(-0.04, 1), "0.0");
        QCOMPARE(countText(1, "row"), "1 row");
        QCOMPARE(countText(1000, "row"), "1,000 rows");
    }

    void significant() {
        QCOMPARE(significantText(0.0996, 2), "0.10");
        QCOMPARE(significantText(3750), "3,750");
        QCOMPARE(significantText(-2.34e-7, 2), "−2.3×10⁻⁷");
        QCOMPARE(significantText(9.999e-12, 2), "1.0×10⁻¹¹");
    }
    void numbersThingsFromOne() {
        const std::vector<Index> indices{2, 7, 1999};
        QCOMPARE(numberedText("row", std::span(indices).first(1)), "row 3");
        QCOMPARE(numberedText("row", std::span(indices).first(2)), "rows 3 and 8");
        QCOMPARE(numberedText("row", indices), "rows 3, 8 and 2,000");
    }

    void writesShares() {
        QCOMPARE(percentText(0.123), "12%");
        QCOMPARE(percentText(0.003), "0.30%");
        QCOMPARE(percentText(0), "under 0.01%");
    }
};

QTEST_APPLESS_MAIN(TextTest)
#include "text_test.moc"
