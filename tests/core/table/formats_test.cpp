#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/tables.h"
#include "tests/support/workbooks.h"

#include <QTemporaryDir>
#include <QtEndian>

using namespace prunescope;
using namespace prunescope::testing;

namespace {

QString sample(const QString& name) {
    return SAMPLES "/" + name;
}

Table read(const QString& name, const Dialect& dialect = {}) {
    return readTable(sample(name), {dialect});
}

QByteArray sheetOf(const QByteArray& rows) {
    return "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
}

QByteArray numberRows() {
    return "<row><c><v>1</v></c><c><v>5</v></c></row><row><c><v>4</v></c><c><v>2.5</v></c></row>";
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private slots:
    void matricesReadAsTheirText_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"rows.npy", "columns_big_endian_float.npy", "version4.mat", "version5.mat", "version73.mat"}) {
            QTest::newRow(name) << name;
        }
    }

    void matricesReadAsTheirText() {
        const QFETCH(QString, name);
        const QByteArray text = "18 1007.5 0.07\n-2.25 NaN 0.5\n7.1 12 0.125\n3 1e-5 0.31\n";
        for (const Dialect& dialect : {Dialect(), Dialect{.transpose = true}, Dialect{.missing = {"7.1"}}}) {
            QCOMPARE(contentsOf(read(name, dialect)), contentsOf(parseTable(text, {dialect})));
        }
    }

    void workbooksReadAsTheirText() {
        const Table text = parseTable(
            "site,day,heat,flow,share\nnorth,2024-02-28,18,1007.5,0.07\nsüd,2024-02-29,-2.25,,0.5\n"
            "a & b,2024-02-29 12:30:00,7.1,12,0.125\nnorth,2024-03-02,3,1e-5,0.31\n");
        QCOMPARE(contentsOf(read("openpyxl.xlsx")), contentsOf(text));
        QCOMPARE(contentsOf(read("xlsxwriter.xlsx")), contentsOf(text));
        QCOMPARE(contentsOf(read("xlsxwriter.xlsx", {.decimal = ','})), contentsOf(text));
        const QString notes = read("openpyxl.xlsx").notes.join(' ');
        VERIFY_CONTAINS(notes, "Read “Measurements”. The file also holds “About”");
        VERIFY_CONTAINS(notes, "line 8: a total");
        VERIFY_CONTAINS(notes, "no value for 1 formula");
    }

    void aSheetOrVariableCanBeChosen() {
        QCOMPARE(sheetsOf(Source::ofFile(sample("xlsxwriter.xlsx"))), QStringList({"Measurements", "Old"}));
        QCOMPARE(read("xlsxwriter.xlsx", {.sheet = "old"}).columns[2].numbers, std::vector({9.0, 4.0, 7.0}));
        QCOMPARE(read("version5.mat", {.sheet = "2"}).columns[1].numbers, std::vector({2.0, 3.0}));
        QCOMPARE(read("vectors.mat").columns[2].name, "share");
        QCOMPARE(read("vectors.mat").columns[2].numbers, read("rows.npy").columns[2].numbers);
        QCOMPARE(usedNumbers(read("integers.npy")), std::vector({1.0, 300.0, 7.0, -5.0, 2.0, 7.0}));
        VERIFY_CONTAINS(refusalBy([] { read("version5.mat", {.sheet = "Y"}); }),
                        "The choices are “X”, “small”");
    }

    void sayWhatTheyCannotRead() {
        VERIFY_CONTAINS(refusalBy([] { read("cube.npy"); }), "3 dimensions");
        VERIFY_CONTAINS(refusalBy([] { read("records.npy"); }), "named fields");
        VERIFY_CONTAINS(refusalBy([] { read("struct.mat"); }), "struct");
        VERIFY_CONTAINS(
            refusalOf(readFile(sample("rows.npy")).replace("(4, 3), }        ", "(90000000, 30), }")),
            "2,000,000 rows would fit");
    }

    void aCutOffFileIsNeverMisread_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"rows.npy", "version4.mat", "version5.mat", "version73.mat", "vectors.mat", "openpyxl.xlsx"}) {
            QTest::newRow(name) << name;
        }
    }

    void aCutOffFileIsNeverMisread() {
        const QFETCH(QString, name);
        const QByteArray whole = readFile(sample(name));
        const QString right = contentsOf(read(name));
        const QTemporaryDir folder;
        for (Index lost = 1; lost <= 60; ++lost) {
            QString contents = right;
            refusalBy([&] {
                contents = contentsOf(readTable(writeFile(folder.filePath(name), whole.chopped(lost))));
            });
            QVERIFY2(contents == right, qPrintable(QString("without %1 bytes: ").arg(lost) + contents));
        }
    }

    void aChangedByteInAWorkbookIsNeverMisread() {
        const QByteArray whole = zipped({sheetOf(numberRows().repeated(3))});
        const QString right = contentsOf(parseTable(whole));
        for (Index place = 4; place < whole.size(); ++place) {
            QByteArray changed = whole;
            changed.data()[place] ^= 4;
            QString contents = right;
            refusalBy([&] { contents = contentsOf(parseTable(changed)); });
            QCOMPARE(contents, right);
        }
    }

    void readsWhatOtherWritersPutInAWorkbook() {
        const Table table = parseTable(zipped(
            {R"(<x:worksheet xmlns:x="main"><x:dimension ref="A1:XFD1048576"/><x:sheetData><x:row r="2"><x:c t="s"><x:v>0</x:v></x:c>)"
             R"(<x:c t="str"><x:f>A1</x:f><x:v>b</x:v></x:c><x:c r="D2" t="inlineStr"><x:is><x:t>c</x:t></x:is></x:c></x:row>)"
             R"(<x:row><x:c><x:v>1</x:v></x:c><x:c t="e"><x:v>#N/A</x:v></x:c><x:c r="D3" t="b"><x:v>1</x:v></x:c><x:c r="XFD3" s="0"/></x:row>)"
             R"(<x:row><x:c t="inlineStr"><x:is><x:t> 2.5 </x:t></x:is></x:c><x:c><x:v>3E-2</x:v></x:c><x:c r="D4" t="b"><x:v>0</x:v></x:c></x:row>)"
             "<x:row/></x:sheetData></x:worksheet>",
             "<sst><si><r><t>he</t></r><r><rPr><b/></rPr><t>at</t></r><rPh><t>ヒート</t></rPh></si></sst>"}));
        QCOMPARE(contentsOf(table), "heat|1|2.5\nb||0.03\nc|TRUE|FALSE");
    }

    void aLongSheetSurvivesBeingReadInPieces() {
        QByteArray rows;
        std::vector<double> numbers;
        for (int row = 0; row < 20'000; ++row) {
            numbers.push_back(row * 7919 % 10'007 + 0.125);
            rows += "<row><c><v>" + QByteArray::number(numbers.back(), 'f', 3) +
                    R"(</v></c><c t="inlineStr"><is><t>é &amp; ü</t></is></c></row>)";
        }
        const Table table = parseTable(zipped({sheetOf(rows)}));
        QCOMPARE(table.columns[0].numbers, numbers);
        QCOMPARE(table.columns[1].texts.bytes(), 20'000 * 7);
    }

    void notesWhatASheetsNumbersHide() {
        const QByteArray styles = R"(<s><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/></cellXfs></s>)";
        const QByteArray rows =
            numberRows() +
            QByteArray(R"(<row><c s="1"><v>0.5</v></c><c><f>A1</f><v>0</v></c></row>)").repeated(3);
        const QString notes = parseTable(zipped({.sheet = sheetOf(rows), .styles = styles})).notes.join(' ');
        VERIFY_CONTAINS(notes, "From line 3, a column is shown as percentages");
        VERIFY_CONTAINS(notes, "no value for 3 formulas");
    }

    void aNumberStoredAsTextWithACommaIsNotGuessedAt() {
        const QByteArray book = zipped({sheetOf(
            numberRows() + R"(<row><c t="inlineStr"><is><t>1,500</t></is></c><c><v>7</v></c></row>)")});
        VERIFY_CONTAINS(refusalOf(book), "“1,500” on line 3");
        QCOMPARE(usedNumbers(parseTable(book, {{.decimal = ','}})),
                 std::vector({1.0, 4.0, 1.5, 5.0, 2.5, 7.0}));
    }

    void aWorkbookPastTheLimitsIsRefusedBeforeItIsUnpacked() {
        QByteArray book = zipped({R"(<worksheet><dimension ref="A1:CV900000"/><sheetData>)" + numberRows() +
                                  "</sheetData></worksheet>"});
        QCOMPARE(parseTable(book).rows, 2);
        // The sheet's unpacked size, in its own header and in the directory.
        const auto claim = [&](quint32 bytes) {
            qToLittleEndian(bytes, book.data() + book.lastIndexOf("PK\3\4") + 22);
            qToLittleEndian(bytes, book.data() + book.lastIndexOf("PK\1\2") + 24);
            return refusalOf(book);
        };
        VERIFY_CONTAINS(claim(3'000'000'000), "600,000 rows would fit");
        VERIFY_CONTAINS(claim(4'200'000'000), "limit of 4 GB");
        VERIFY_CONTAINS(
            refusalOf(zipped({sheetOf("<row><c><v>" + QByteArray(6'000'000, '1') + "</v></c></row>")})),
            "over 4 MB");
        VERIFY_CONTAINS(refusalOf(zipped({sheetOf(R"(<row><c r="XFD1"><v>1</v></c></row>)")})),
                        "limit is 10,000");
    }
};

QTEST_APPLESS_MAIN(FormatsTest)
#include "formats_test.moc"
