#include "core/table/cell_value.h"
#include "tests/support/checks.h"
#include "tests/support/tables.h"

#include <QScopeGuard>
#include <QStringEncoder>

using namespace prunescope;
using namespace prunescope::testing;

namespace {

QByteArray clean() {
    return "site,heat,flow\nnorth,18,1007.5\nsouth,-2.25,3\nnorth,7.5,12\n";
}

/// More rows than the reader looks at before it begins.
QByteArray manyRows(const QByteArray& row) {
    return row.repeated(3000);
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
        row("subtotals", clean().replace("south", "Subtotal,18,1007.5\nsouth"), "line 3: a total");
        row("statistics", clean() + "\nMean,7.75,340.8\nMax,18,1007.5\n", "lines 6, 7");
        row("unknown statistics", clean() + "Mean,7.75,340.8\nN,3,3\nCV,1.3,1.7\n", "lines 5, 6, 7");
        row("a stale mean", clean() + "Mean,30,30\n", "line 5");
        row("a second row of units", clean().replace("flow\n", "flow\n,-,-\n,Avg,Smp\n"),
            "line 3: more of the header");
        row("long preamble", QByteArray("key,value\n").repeated(2) + "\n" + clean(), "lines 1, 2");
        row("footer", clean() + "Exported by the rig,,\n", "line 5");
        row("NumPy's header", "# " + clean());
        row("Excel's separator line", "sep=;\n" + clean().replace(',', ';'), "line 1");
        row("empty first column", ',' + clean().replace("\n", "\n,").chopped(1));
        row("percent signs", clean().replace("18", "18%"));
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
        VERIFY_CONTAINS(parseTable("a;b\n1,5;1.125\n2;7\n").notes.join(' '),
                        "“1.125” on line 2 of “b” is read as thousands");
        QCOMPARE(usedNumbers(parseTable("a;b\n1,500;2.5\n−2,250;7\n")),
                 std::vector({1500.0, -2250.0, 2.5, 7.0}));
        QCOMPARE(usedNumbers(parseTable("a;b\n1,500;2,5\n−2,250;7.000\n")),
                 std::vector({1.5, -2.25, 2.5, 7000.0}));
    }

    void keepsRowsWithGaps() {
        const Table table = parseTable("a,b\n1,\nNA,na\n2,null\n#DIV/0!,4\n3,5\n-999,inf\n",
                                       {.dialect = {.missing = {"-999"}}});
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

    void readsNumbers_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<double>("value");
        for (const auto& [text, value] :
             std::initializer_list<std::pair<const char*, double>>{{"1 234.5", 1234.5},
                                                                   {"1'234'567", 1234567},
                                                                   {"12,34,567", 1234567},
                                                                   {"12.5 %", 12.5},
                                                                   {"-$1,200.50", -1200.5},
                                                                   {"($3)", -3},
                                                                   {"7 €", 7},
                                                                   {"1.5D+02", 150},
                                                                   {"2e−3", 0.002},
                                                                   {"+.5", 0.5},
                                                                   {"１８", 18},
                                                                   {"1,23", NAN},
                                                                   {"1,2345", NAN},
                                                                   {"0,123", NAN},
                                                                   {"2020-01", NAN},
                                                                   {"12:30", NAN},
                                                                   {"3D4", NAN},
                                                                   {"10²", NAN},
                                                                   {"--1", NAN},
                                                                   {"(1", NAN},
                                                                   {"1e", NAN},
                                                                   {"%", NAN},
                                                                   {"1e999", NAN},
                                                                   {"0x10", NAN},
                                                                   {"1 2", NAN}}) {
            QTest::newRow(text) << text << value;
        }
    }

    void readsNumbers() {
        const QFETCH(QString, text);
        QTEST(numberOrNaN(text.toStdString(), '.'), "value");
    }

    void theLocaleChangesNothing() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::system()); });
        const Table table = parseTable("a\tb\n1.500\t2.25\n3.250\t1\n");
        QCOMPARE(usedNumbers(table), std::vector({1.5, 3.25, 2.25, 1.0}));
        QCOMPARE(table.columns[1].text(0), "2.25");
    }

    void aHeaderOfUnevenWavelengthsIsNoRowOfData() {
        const Table table = parseTable("400.2,401.7,404.1\n" +
                                       QByteArray("0.3,0.5,0.4\n0.6,0.1,0.2\n0.2,0.2,0.9\n").repeated(2));
        QCOMPARE(table.rows, 6);
        QCOMPARE(table.columns[2].name, "404.1");
        VERIFY_CONTAINS(table.notes.join(' '), "line 1 are read as the columns’ names");
    }

    void aSummaryIsKnownByItsSumsInAnyLanguage() {
        const Table table = parseTable("site,a,b\np,1,7\nq,5,2\nr,2,3\ns,9,4\nt,3,5\nSumme,20,21\n");
        QCOMPARE(table.rows, 5);
        QCOMPARE(table.columns[0].texts.size(), 5);
        VERIFY_CONTAINS(table.notes.join(' '), "line 7: a footer or summary");
    }

    void labelsThatSoundLikeSummariesAreData() {
        QCOMPARE(parseTable("setting,a,b\nmin,1,7\nmid,5,2\nmax,2,3\nmin,9,4\nmid,3,5\nmax,4,1\n").rows, 6);
        QCOMPARE(parseTable("kind,a,b\nraw,1,7\nmean,5,2\nraw,2,3\nmean,9,4\n").rows, 4);
        QCOMPARE(parseTable("state,a,b\nND,1,7\nNE,5,2\nOH,2,3\nSD,9,4\n").rows, 4);
    }

    void findsTheTableAmongOtherRows_data() {
        QTest::addColumn<QByteArray>("top");
        QTest::addColumn<QByteArray>("bottom");
        QTest::addColumn<QString>("lastName");
        const auto row = [](const char* name, const char* top, const char* bottom, const char* lastName) {
            QTest::newRow(name) << QByteArray(top) << QByteArray(bottom) << lastName;
        };
        row("settings with numbers", "Model,X1,Y\nGain,2,5\nt,a,b\n", "", "b");
        row("years", "1990,2005,2019\n", "", "2019");
        row("pandas", ",0,1\n", "", "1");
        row("two comments", "# made,by,sim\n# t,a,b\n", "", "b");
        row("several header rows", "t,a,b\nx,m,kg\nindex,,\n", "", "b (kg)");
        row("numbers again", "400,410,420\n", "400,410,420\n", "420");
        row("sums and means, unnamed", "t,a,b\n", "3006,8000,21\n501,1333.3,3.5\n", "b");
        row("means and deviations, unnamed", "t,a,b\n", "\n501,1333.3,3.5\n1223,1366,1.87\n", "b");
    }

    void findsTheTableAmongOtherRows() {
        const QFETCH(QByteArray, top);
        const QFETCH(QByteArray, bottom);
        const Table table =
            parseTable(top + "2998,1000,2\n1,3000,6\n0,0,1\n2,3000,3\n4,1000,5\n1,0,4\n" + bottom);
        QCOMPARE(table.columns.at(2).numbers, std::vector({2.0, 6.0, 1.0, 3.0, 5.0, 4.0}));
        QTEST(table.columns[2].name, "lastName");
    }

    void aFirstRowWithOddCellsIsStillData() {
        QCOMPARE(parseTable("site,a,b\ns0,-,-\ns1,1,7\ns2,5,2\n").rows, 3);
        QCOMPARE(parseTable("site,a,b\ns0,ND,<0.1\ns1,1,7\ns2,5,2\n").rows, 3);
        QCOMPARE(parseTable("1.5,ND,3.2\n2,7,1\n9,4,4\n").rows, 3);
    }

    void lateRowsCanOverturnTheFirstGuesses() {
        const Table commas = parseTable("a;b\n" + manyRows("1;2\n4;3\n") + "2,5;1.000\n");
        QCOMPARE(commas.columns[0].numbers.back(), 2.5);
        QCOMPARE(commas.columns[1].numbers.back(), 1000.0);

        const Table words = parseTable("a,b\n" + manyRows("1,2\n") + manyRows("4,high\n"));
        QCOMPARE(words.columns[1].role, Role::Label);
        QCOMPARE(words.columns[1].text(0) + words.columns[1].text(5999), "2high");

        const Table sparse = parseTable("a,b\n" + manyRows("1,\n") + "2,7\n3,8\n");
        QCOMPARE(sparse.columns[1].role, Role::Used);
        QCOMPARE(sparse.columns[1].numbers[3000], 7.0);
    }

    void linesAreCountedAcrossChunksAndQuotes() {
        // Some of these put a line end, or a character, on the edge of a chunk.
        for (int padding = 0; padding < 12; ++padding) {
            const QByteArray text = "\"a\r\nb\"" + QByteArray(padding, ' ') + ",c,d\r\n" +
                                    QByteArray("1,2,é€\r\n").repeated(9000);
            QCOMPARE(parseTable(text).columns[2].texts.bytes(), 9000 * 5);
            VERIFY_CONTAINS(refusalOf(text + "\xFF"), "Line 9003 ");
        }
    }

    void aTransposedTableMayHaveATitle() {
        const Table table =
            parseTable("Rig 4\n# by variable\nheat,1,5,2\nflow,3,2,9\n", {.dialect = {.transpose = true}});
        QCOMPARE(table.columns[1].name, "flow");
        QCOMPARE(usedNumbers(table), std::vector({1.0, 5.0, 2.0, 3.0, 2.0, 9.0}));
    }

    void reportsProgressAndCanBeCancelled() {
        const Source source = Source::ofBytes("a,b\n" + QByteArray("1,2\n4,3\n").repeated(50'000));
        double last = 0;
        readCells(source, {}, {.show = [&](double share) { last = share; }});
        QCOMPARE(last, 1.0);
        QVERIFY_THROWS_EXCEPTION(Cancelled, readCells(source, {}, {alreadyStopped()}));
    }

    void aFileFarPastTheLimitsIsRefusedUnread() {
        const Source source = Source::ofBytes(QByteArray("1,2\n").repeated(5'000'000));
        double reached = 0;
        VERIFY_CONTAINS(
            refusalBy([&] { readCells(source, {}, {.show = [&](double share) { reached = share; }}); }),
            "2,000,000 rows would fit");
        QVERIFY(reached < 0.1);
    }

    void followsTheOptions() {
        QCOMPARE(usedNumbers(parseTable("a,1,5\nb,3,2\n", {.dialect = {.transpose = true}})),
                 std::vector({1.0, 5.0, 3.0, 2.0}));
        QCOMPARE(usedNumbers(parseTable("a;b\n1,500;2\n2,250;7\n", {.dialect = {.decimal = ','}})),
                 std::vector({1.5, 2.25, 2.0, 7.0}));
        QCOMPARE(parseTable("9,4\n1,5\n3,2\n", {.dialect = {.headerLine = 1}}).columns[1].name, "4");
        QCOMPARE(parseTable("\xB0"
                            "C,b\n1,5\n3,2\n",
                            {.dialect = {.encoding = "ISO-8859-1"}})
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
        QTest::newRow("binary") << QByteArray("PAR1\0\0", 6) << "Line 1 is not UTF-8";
        QTest::newRow("old Excel") << QByteArray("\xD0\xCF\x11\xE0") << "Save it as .xlsx";
        QTest::newRow("endless cell") << "a,b\n\"" + QByteArray(5'000'000, 'x') << "line 2 is over 4 MB";
        QTest::newRow("doubtful comma") << QByteArray("a;b\n1,500;2\n2,250;7\n") << "“1,500” on line 2";
        QTest::newRow("doubtful point")
            << QByteArray("a;b\n1.450;2\n2.375;7\n") << "point in “1.450” on line 2";
        QTest::newRow("grouped thousands")
            << QByteArray("a\tb\n955\t2\n1.200\t7\n") << "point in “1.200” on line 3";
        QTest::newRow("another header")
            << QByteArray("a,b\n1,2\n3,5\nb,a\n6,7\n") << "Line 4 is a header that differs";
        QTest::newRow("a name too few") << QByteArray("a,b\n1.5,2,3\n4.5,1,7\n") << "has 2 names";
        QTest::newRow("UTF-16 unmarked") << QByteArray("a\0,\0b\0", 6) << "UTF-16LE";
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
