#include "core/base/text.h"
#include "tests/support/tables.h"

#include <QStringEncoder>
#include <QTest>
#include <rapidcheck.h>

using namespace prunescope;
using namespace prunescope::testing;

namespace {

template <typename Value>
Value oneOf(std::vector<Value> values) {
    return values[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, values.size()))];
}

int between(int lowest, int highest) {
    return *rc::gen::resize(100, rc::gen::inRange(lowest, highest + 1));
}

bool sometimes() {
    return between(0, 3) == 3;
}

/// Its first column is words, if any is. Its first rows and its last have no gap, since a last row of words
/// alone is a footer. Its second settles the decimal mark.
Table randomTable() {
    Table table{.name = {}, .rows = between(6, 30)};
    if (sometimes()) {
        Column& labels = table.columns.emplace_back(Column{"site"});
        for (Index row = 0; row < table.rows; ++row) {
            labels.texts.add(
                oneOf<std::string>({"north", "süd", "a, b; c|d", "say \"so\"", "two\nlines", "=A1", "東"}));
        }
    }
    for (int count = between(2, 7); count > 0; --count) {
        Column& column = table.columns.emplace_back(
            Column{oneOf<QString>({"x", "heat, inlet", "°C", "a;b", "<b>"}) + QString::number(count)});
        const int largest = oneOf<int>({9, 999, 99'999'999});
        const auto divisor = oneOf<double>({1, 10, 100, 1000, 1e6});
        for (Index row = 0; row < table.rows; ++row) {
            column.numbers.push_back(row > 1 && row + 1 < table.rows && between(0, 9) == 9
                                         ? NAN
                                         : between(-largest, largest) / divisor);
        }
    }
    table.columns.back().numbers[1] = 0.25;
    return table;
}

/// One of the ways that people and programs write a table.
struct Writer {
    QString separator = oneOf<QString>({",", ";", "\t", "|", "   ", ", "});
    QString lineEnd = oneOf<QString>({"\n", "\r\n", "\r"});
    QString gap = oneOf<QString>({"NA", "NaN", "n/a", "#N/A", "null", "?", separator == "   " ? "-" : ""});
    bool decimalComma = sometimes();
    QString thousands = sometimes() ? oneOf<QString>({decimalComma ? "." : ",", " ", "\u00a0", "'"}) : "";
    QString minus = sometimes() ? "−" : "-";
    QString percent = sometimes() ? "%" : "";
    bool quotesAll = sometimes();
    bool endsWithSeparator = sometimes();

    QString number(double value) const {
        if (std::isnan(value)) {
            return gap;
        }
        QStringList parts = QString::number(std::abs(value), 'f', QLocale::FloatingPointShortest).split('.');
        for (Index place = parts.front().size() - 3; place > 0; place -= 3) {
            parts.front().insert(place, thousands);
        }
        return (value < 0 ? minus : "") + parts.join(decimalComma ? ',' : '.') + percent;
    }

    QString line(QStringList cells) const {
        for (QString& cell : cells) {
            if (quotesAll || cell.contains(separator.front()) || cell.contains('"') || cell.contains('\n')) {
                cell = '"' + cell.replace('"', "\"\"").replace('\n', lineEnd) + '"';
            }
        }
        return cells.join(separator) + (endsWithSeparator ? separator : "") + lineEnd +
               (between(0, 9) == 9 ? lineEnd : "");
    }

    QByteArray write(const Table& table) const {
        QStringList names;
        std::ranges::transform(table.columns, std::back_inserter(names), &Column::name);
        QString text = (sometimes() ? "Results" + lineEnd : "") + (sometimes() ? "# made up" + lineEnd : "") +
                       line(names);
        for (Index row = 0; row < table.rows; ++row) {
            QStringList cells;
            for (const Column& column : table.columns) {
                cells << (column.isNumeric() ? number(column.numbers[row]) : column.text(row));
            }
            // A row of nothing but separators is a blank line, not an observation.
            RC_PRE(!cells.join("").isEmpty());
            text += (row > 1 && between(0, 39) == 39 ? line(names) : "") + line(cells);
        }
        const auto encoding = oneOf<QStringConverter::Encoding>(
            {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE});
        const bool hasMark = encoding != QStringConverter::Utf8 || sometimes();
        return QStringEncoder(encoding, hasMark ? QStringConverter::Flag::WriteBom
                                                : QStringConverter::Flag::Default)(text);
    }
};

} // namespace

class DialectsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (!qEnvironmentVariableIsSet("RC_PARAMS")) {
            qputenv("RC_PARAMS", "seed=1 max_success=1500 noshrink=1");
        }
    }

    void anyTableInAnyDialectReadsBackEqual() {
        QVERIFY(rc::check([] {
            const Table table = randomTable();
            const QByteArray bytes = Writer().write(table);
            const QString text = QStringDecoder(
                QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))(bytes);
            RC_LOG() << text.toStdString();
            RC_ASSERT(contentsOf(readCells(Source::ofBytes(bytes), {})).toStdString() ==
                      contentsOf(table).toStdString());
        }));
    }
};

QTEST_APPLESS_MAIN(DialectsTest)
#include "dialects_test.moc"
