#include "core/base/input_error.h"
#include "core/table/dataset.h"
#include "core/table/table_reader.h"
#include "tests/support/checks.h"

#include <QStringEncoder>

using namespace prunescope;

namespace {

QByteArray clean() {
    return "site,heat,flow\nnorth,18,1007.5\nsouth,-2.25,3\nnorth,7.5,12\n";
}

std::vector<double> usedNumbers(const Table& table) {
    std::vector<double> numbers;
    for (const Column* column : table.withRole(Role::Used)) {
        numbers.insert(numbers.end(), column->numbers.begin(), column->numbers.end());
    }
    return numbers;
}

QString refusalOf(const QByteArray& bytes, const ReadOptions& options = {}) {
    try {
        requireTrainable(parseTable(bytes, options));
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

} // namespace

class TableReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsAsClean_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("note");
        const auto row = [](const char* name, const QByteArray& bytes, const QString& note = {}) {
            QTest::newRow(name) << bytes << note;
        };
        row("clean", clean());
        row("Windows line ends", clean().replace("\n", "\r\n"));
        row("old Mac line ends", clean().replace('\n', '\r'));
        row("no last line end", clean().chopped(1));
        row("byte-order mark", "\xEF\xBB\xBF" + clean());
        row("UTF-16",
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString(clean())));
        row("tabs", clean().replace(',', '\t'));
        row("bars", clean().replace(",", " | "));
        row("aligned", clean().replace(",", "    "));
        row("decimal commas", clean().replace(',', ';').replace('.', ','));
        row("quoted", '"' + clean().replace(",", "\",\"").replace("\n", "\"\n\"").chopped(1));
        row("thousands", clean().replace("1007.5", "\"1,007.5\""));
        row("signs", clean().replace("-", "−").replace("18", "+1.8e1"));
        row("bracketed negative", clean().replace("-2.25", "(2.25)"));
        row("trailing minus", clean().replace("-2.25", "2.25-"));
        row("trailing separators", clean().replace("\n", ",\n"));
        row("blank lines", "\n" + clean().replace("\n", "\n\n"));
        row("empty rows", clean() + ",,\n,,\n", "2 rows");
        row("title", "Rig 4, morning\nExported today\n\n" + clean(), "lines 1, 2");
        row("padded title", "Rig 4,,\n" + clean(), "line 1");
        row("comment", clean().replace("south", "# recalibrated\nsouth"), "line 3");
        row("header again", clean().replace("south", "site,heat,flow\nsouth"), "line 3");
        row("dashes as units", clean().replace("flow\n", "flow\n,-,-\n"), "Line 2");
        row("totals", clean() + "Total,23.25,1022.5\n", "line 5");
        row("cut last line", clean() + "south,4", "line 5: incomplete");
    }

    void readsAsClean() {
        const QFETCH(QByteArray, bytes);
        const QFETCH(QString, note);
        const Table table = parseTable(bytes);
        QCOMPARE(usedNumbers(table), std::vector({18.0, -2.25, 7.5, 1007.5, 3.0, 12.0}));
        QCOMPARE(table.columns.size(), 3U);
        QCOMPARE(table.columns[0].name + table.columns[2].name, "siteflow");
        QCOMPARE(table.columns[0].role, Role::Label);
        QCOMPARE(table.columns[0].text(1), "south");
        QCOMPARE(table.notes.empty(), note.isEmpty());
        VERIFY_CONTAINS(table.notes.join(' '), note);
    }

    void findsTheNames_data() {
        QTest::addColumn<QByteArray>("top");
        QTest::addColumn<QString>("names");
        QTest::newRow("none") << QByteArray() << "column 1|column 2|column 3";
        QTest::newRow("numbers") << QByteArray("400,410,420\n") << "400|410|420";
        QTest::newRow("repeated and blank") << QByteArray("a,a,\n") << "a|a (2)|column 3";
        QTest::newRow("units") << QByteArray("a,b,c\n[m],,kg\n") << "a (m)|b|c (kg)";
        QTest::newRow("R's row names") << QByteArray("a,b\n") << "column 1|a|b";
        QTest::newRow("markup") << QByteArray("\"a, b\",<b>c</b>,=d\n") << "a, b|<b>c</b>|=d";
    }

    void findsTheNames() {
        const QFETCH(QByteArray, top);
        const Table table = parseTable(top + "1,5,2\n4,2,8\n7,3,1\n");
        QStringList names;
        std::ranges::transform(table.columns, std::back_inserter(names), &Column::name);
        QTEST(names.join('|'), "names");
        QCOMPARE(table.rows, 3);
    }

    void otherCellsSettleADoubtfulComma() {
        QCOMPARE(usedNumbers(parseTable("a;b\n1,500;2.5\n−2,250;7\n")),
                 std::vector({1500.0, -2250.0, 2.5, 7.0}));
        QCOMPARE(usedNumbers(parseTable("a;b\n1,500;2,5\n−2,250;7.000\n")),
                 std::vector({1.5, -2.25, 2.5, 7000.0}));
    }

    void aCounterWithAGapIsStillALabel() {
        QCOMPARE(parseTable("n,x\n1,5\n,2\n3,8\n4,1\n5,1\n6,3\n7,9\n").columns[0].role, Role::Label);
    }

    void keepsRowsWithGaps() {
        const Table table =
            parseTable("a,b\n1,\nNA,na\n2,null\n#DIV/0!,4\n3,5\n-999,inf\n", {.missing = {"-999"}});
        QCOMPARE(table.rows, 6);
        QCOMPARE(table.columns[0].missingCount(), 3);
        QCOMPARE(table.columns[1].missingCount(), 4);
        QCOMPARE(statisticsOf(table.columns[0].numbers).mean, 2.0);
    }

    void aStrayWordIsNamedAndCountsAsMissing() {
        const Table table = parseTable("a,b\n1,7\n5,2\n2,3..1\n9,4\n3,5\n");
        QCOMPARE(table.columns[1].role, Role::Used);
        QCOMPARE(table.columns[1].missingCount(), 1);
        VERIFY_CONTAINS(table.notes.join(' '), "“3..1” on line 4 of “b”");
    }

    void aColumnLostToItsWordsNamesOne() {
        VERIFY_CONTAINS(parseTable("a,b\n1,7\n5,<0.1\n2,3\n9,<0.1\n3,5\n").columns[1].reason,
                        "“<0.1” on line 3");
    }

    void givesRoles() {
        const QByteArray bytes =
            "n,user_id,day,fixed,empty,x,y\n1,007,2020-01-05,7,,3,1\n2,12,2020-01-06,7,,1,2\n"
            "3,9,2020-01-07,7,,4,2\n4,31,2020-01-08,7,,1,5\n5,8,2020-01-09,7,,5,1\n";
        const auto rolesWith = [&](const ReadOptions& options) {
            QString letters;
            for (const Column& column : parseTable(bytes, options).columns) {
                letters += std::string_view("ULI")[static_cast<std::size_t>(column.role)];
            }
            return letters;
        };
        QCOMPARE(rolesWith({}), "LLLIIUU");
        QCOMPARE(rolesWith({.columns = {"n", "X"}}), "ULLIIUL");
        QCOMPARE(rolesWith({.ignore = {"day", "y"}}), "LLIIIUI");
        QCOMPARE(parseTable(bytes).columns[1].text(0), "007");
        VERIFY_CONTAINS(refusalOf(bytes, {.columns = {"x", "z"}}), "no column called “z”");
        VERIFY_CONTAINS(refusalOf(bytes, {.columns = {"x", "day"}}), "“day”. It holds text");
    }

    void followsTheOptions() {
        QCOMPARE(usedNumbers(parseTable("a,1,5\nb,3,2\n", {.transpose = true})),
                 std::vector({1.0, 5.0, 3.0, 2.0}));
        QCOMPARE(usedNumbers(parseTable("a;b\n1,500;2\n2,250;7\n", {.decimal = ','})),
                 std::vector({1.5, 2.25, 2.0, 7.0}));
        QCOMPARE(parseTable("9,4\n1,5\n3,2\n", {.headerLine = 1}).columns[1].name, "4");
        QCOMPARE(parseTable("\xB0"
                            "C,b\n1,5\n3,2\n",
                            {.encoding = "ISO-8859-1"})
                     .columns[0]
                     .name,
                 "°C");
    }

    void refuses_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << "empty";
        QTest::newRow("header alone") << QByteArray("a,b\n") << "no rows";
        QTest::newRow("one column") << QByteArray("a,b\nx,1\ny,2\n") << "fewer than two columns";
        QTest::newRow("equal rows") << QByteArray("a,b\n1,2\n1,2\n") << "the same in every row";
        QTest::newRow("long row") << QByteArray("a,b\n1,2\n3,4,5\n6,7\n") << "Line 3 has 3 cells";
        QTest::newRow("short row") << QByteArray("a,b\n1,2\n3\n6,7\n") << "Line 3 has 1 cell";
        QTest::newRow("open quote") << QByteArray("a,b\n1,2\n\"3,4\n6,7\n") << "line 3";
        QTest::newRow("not UTF-8") << QByteArray("a,b\n1,2\n\xE9,4\n") << "Line 3 is not UTF-8";
        QTest::newRow("binary") << QByteArray("PK\x03\x04\0\0", 6) << "Line 1 is not UTF-8";
        QTest::newRow("doubtful comma") << QByteArray("a;b\n1,500;2\n2,250;7\n") << "“1,500” on line 2";
        QTest::newRow("too wide") << QByteArray("1,").repeated(10'001) << "limit is 10,000";
    }

    void refuses() {
        const QFETCH(QByteArray, bytes);
        const QFETCH(QString, cause);
        VERIFY_CONTAINS(refusalOf(bytes), cause);
    }

    void standardises() {
        const Table table = parseTable("a,b\n1,1e200\n3,NA\nNA,7e200\n");
        const Dataset data = prepareDataset(table, true);
        QCOMPARE(data.columns[0].offset, 2.0);
        QCOMPARE(data.columns[0].step, 2.0);
        QCOMPARE(data.columns[1].scale, 3e200);
        QCOMPARE(data.values[3], -1.0);
        QVERIFY(std::isnan(data.values[2]));
        QCOMPARE(prepareDataset(parseTable("a,b\n1,0\n3,14\n"), false).columns[0].scale, 5.0);
    }
};

QTEST_APPLESS_MAIN(TableReaderTest)
#include "table_reader_test.moc"
