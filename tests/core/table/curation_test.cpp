#include "core/analyse/verdict.h"
#include "core/base/random.h"
#include "core/examples/synthetic.h"
#include "core/run/memory.h"
#include "tests/support/checks.h"
#include "tests/support/measures.h"
#include "tests/support/tables.h"

using namespace prunescope;
using namespace prunescope::testing;

namespace {

constexpr int rows = 200;

double rounded(double value, int decimals) {
    return QString::number(value, 'f', decimals).toDouble();
}

/// cell(row, z) makes each number, from a standard Gaussian z that is the same for all columns made with one
/// seed.
Column columnOf(const QString& name, const std::function<double(int row, double z)>& cell,
                std::uint32_t seed = 1) {
    Random random(seed);
    Column column{name};
    for (int row = 0; row < rows; ++row) {
        column.numbers.push_back(cell(row, random.gaussian()));
    }
    return column;
}

Column celsius() {
    return columnOf("C", [](int, double z) { return rounded(20 + 5 * z, 1); });
}

Table curated(std::vector<Column> columns, const Choices& choices = {}) {
    return curate({.name = {}, .rows = rows, .columns = std::move(columns)}, choices);
}

QString rolesOf(const Table& table) {
    QString letters;
    for (const Column& column : table.columns) {
        letters += std::string_view("ULI")[static_cast<std::size_t>(column.role)];
    }
    return letters;
}

} // namespace

Q_DECLARE_METATYPE(Column)

class CurationTest : public QObject {
    Q_OBJECT

private slots:
    void givesRolesThatTheUserCanOverride() {
        const QByteArray bytes =
            "n,user_id,day,fixed,empty,x,y\n1,007,2020-01-05,7,,3,1\n2,12,2020-01-06,7,,1,2\n"
            "3,9,2020-01-07,7,,4,2\n4,31,2020-01-08,7,,1,5\n5,8,2020-01-09,7,,5,1\n";
        const auto rolesWith = [&](const Choices& choices) {
            return rolesOf(parseTable(bytes, {.choices = choices}));
        };
        QCOMPARE(rolesWith({}), "LLLIIUU");
        QCOMPARE(rolesWith({.columns = {"n", "X"}}), "ULLIIUL");
        QCOMPARE(rolesWith({.ignore = {"day", "y"}}), "LLIIIUI");
        QCOMPARE(rolesWith({.use = {"user_id"}, .label = {"fixed"}}), "LULLIUU");
        QCOMPARE(parseTable(bytes).columns[1].text(0), "007");
        VERIFY_CONTAINS(refusalOf(bytes, {.choices = {.columns = {"x", "z"}}}), "no column called “z”");
        VERIFY_CONTAINS(refusalOf(bytes, {.choices = {.use = {"day"}}}), "“day”. It holds dates");
        QCOMPARE(
            parseTable("a,b\n1,7\n5,ND\n2,3\n9,ND\n", {.choices = {.use = {"b"}}}).columns[1].missingCount(),
            2);
    }

    void knowsAColumnBesideCelsius_data() {
        QTest::addColumn<Column>("column");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char* name, const char* verdict,
                            const std::function<double(int, double)>& cell) {
            QTest::newRow(name) << columnOf(name, cell) << verdict;
        };
        const std::vector<double> other = columnOf({}, [](int, double z) { return z; }, 2).numbers;
        row("with a gap", "even steps", [](int i, double) { return i == 1 ? NAN : static_cast<double>(i); });
        row("newest first", "even steps", [](int i, double) { return -0.5 * i; });
        row("jitter", "even steps", [](int i, double z) { return rounded(i / 30.0 + 0.002 * z, 3); });
        row("restarting", "even steps", [](int i, double) { return i % 70; });
        row("Time (s)", "times", [&](int i, double) { return i * i + 0.1 * other[i]; });
        row("visit", "dates", [](int i, double) { return 20240301 + i * 7 % 28; });
        row("StartDate", "dates", [](int i, double) { return 45000 + i * 37 % 101; });
        row("shuffled", "ID", [](int i, double) { return i * i % 2 == 0 ? i : rows - i; });
        row("Patient No.", "ID", [](int i, double) { return i * i % 53; });
        row("same", "repeats “C”.", [](int, double z) { return rounded(20 + 5 * z, 1); });
        row("F from the rounded C", "other units",
            [](int, double z) { return 32 + 1.8 * rounded(20 + 5 * z, 1); });
        row("whole F", "other units", [](int, double z) { return rounded(68 + 9 * z, 0); });
        row("four digits", "other units",
            [](int, double z) { return QString::number(z / 3, 'g', 4).toDouble(); });
        row("negated, with gaps", "other units",
            [](int i, double z) { return i % 3 == 0 ? NAN : rounded(-z, 3); });
        row("second sensor", "near",
            [&](int i, double z) { return rounded(20 + 5 * z + 0.1 * other[i], 2); });
        row("related", "used", [&](int i, double z) { return z + 0.15 * other[i]; });
        row("curved", "used", [](int, double z) { return std::exp(z / 4); });
        row("reaction time", "used", [&](int i, double) { return other[i]; });
        row("sorted", "used", [sorted = [&] {
                auto all = other;
                std::ranges::sort(all);
                return all;
            }()](int i, double) { return sorted[i]; });
        row("NO (ppb)", "used", [](int i, double) { return i * i % 53; });
        row("Sales to date", "used", [](int i, double) { return i * i % 53; });
        row("population", "used", [](int i, double) { return std::round(1e6 * std::pow(1.002, i)); });
        row("logged", "times", [](int i, double) { return 1.7e9 + i * i; });
        row("off by a digit", "near",
            [](int i, double z) { return rounded(rounded(20 + 5 * z, 1) + (i % 9 == 0 ? 0.1 : 0), 1); });
        row("Number of eggs", "used", [](int i, double) { return i * i % 7; });
    }

    void knowsAColumnBesideCelsius() {
        const QFETCH(Column, column);
        const QFETCH(QString, verdict);
        const Column judged = curated({celsius(), column}).columns[1];
        const QString ifUsed = judged.nearCopyOf == "C" ? "near" : "used";
        VERIFY_CONTAINS(judged.role == Role::Used ? ifUsed : judged.reason, verdict);
        QCOMPARE(curated({celsius(), column}, {.use = {column.name}}).columns[1].role, Role::Used);
    }

    void ofTwoCopiesTheFullerStays() {
        Column gappy = celsius();
        gappy.name = "gappy";
        gappy.numbers[5] = NAN;
        QCOMPARE(rolesOf(curated({gappy, celsius()})), "IU");
        QCOMPARE(rolesOf(curated({celsius(), gappy}, {.ignore = {"C"}})), "IU");
    }

    void oneWildRowMakesNoCopies() {
        const auto counts = [](int i, double z) { return i == 7 ? 50'000 : std::round(std::abs(20 * z)); };
        const Table table = curated({columnOf("a", counts), columnOf("b", counts, 2)});
        QCOMPARE(rolesOf(table), "UU");
        QCOMPARE(table.columns[1].nearCopyOf, "");
    }

    void theChannelsOfASpectrumStay() {
        std::vector<Column> channels;
        channels.reserve(40);
        for (int k = 0; k < 40; ++k) {
            channels.push_back(columnOf(QString("ch%1").arg(k), [k](int i, double z) {
                return rounded(2 + z * std::sin(1 + k / 50.0) + std::cos(i * i) * k / 100, 2);
            }));
        }
        const Table table = curated(channels);
        QCOMPARE(rolesOf(table), QString(40, 'U'));
        QCOMPARE(table.notes, QStringList());
    }

    void aCopyIsFoundAmongSensorsThatLookLikeASpectrum() {
        std::vector<Column> sensors{celsius(),
                                    columnOf("F", [](int, double z) { return rounded(68 + 9 * z, 1); })};
        for (int k = 1; k <= 5; ++k) {
            sensors.push_back(columnOf(QString("C%1").arg(k), [k](int i, double z) {
                return rounded(20 + 5 * z + std::sin(k * i * i), 1);
            }));
        }
        QCOMPARE(rolesOf(curated(sensors)), "UIUUUUU");
    }

    void findsSeveralCodesAndNoneAmongHugeNumbers() {
        const auto missingOf = [](const std::function<double(int, double)>& cell) {
            return curated({columnOf("x", cell)}).columns[0].missingCount();
        };
        QCOMPARE(missingOf([](int i, double z) { return i < 3 ? -1111.0 * (7 + i) : 20 + z; }), 3);
        QCOMPARE(
            missingOf([](int i, double) { return i < 4 ? std::array{98, 99, -8, -9}.at(i) : 1 + i % 5; }), 4);
        QCOMPARE(missingOf([](int, double z) { return std::pow(10, 17 + 1.5 * z); }), 0);
        QCOMPARE(missingOf(
                     [](int i, double) { return i == 0 ? 99.99 : std::array{9.99, 14.99, 19.99}.at(i % 3); }),
                 0);
    }

    void aFahrenheitCopyLeavesTheCountsUnchanged() {
        Table table = makeTeacher({}).table;
        Column copy{.name = "F", .numbers = table.columns[3].numbers};
        std::ranges::transform(copy.numbers, copy.numbers.begin(),
                               [](double value) { return rounded(32 + 1.8 * value, 2); });
        table.columns.push_back(copy);
        QCOMPARE(verdictOn(finished(curate(table), {.units = 20, .sources = 6}).frame()).answer,
                 "6 of 20 hidden units and 3 of 6 sources are in use");
    }

    void knowsACodeFromAMeasurement_data() {
        QTest::addColumn<double>("centre");
        QTest::addColumn<double>("sd");
        QTest::addColumn<double>("value");
        QTest::addColumn<int>("cells");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("-999") << 20.0 << 5.0 << -999.0 << 1 << "code";
        QTest::newRow("most of a column") << 20.0 << 5.0 << -9999.0 << 150 << "code";
        QTest::newRow("the only negative") << 9000.0 << 2000.0 << -99.9 << 2 << "code";
        QTest::newRow("in a survey") << 3.0 << 1.0 << 99.0 << 4 << "code";
        QTest::newRow("netCDF") << 0.0 << 1.0 << 9.96921e36 << 1 << "code";
        QTest::newRow("in range") << 1000.0 << 10.0 << 999.0 << 3 << "plain";
        QTest::newRow("at the edge") << 0.0 << 300.0 << -999.0 << 1 << "plain";
        QTest::newRow("a slip") << 20.0 << 5.0 << 215.0 << 1 << "extreme";
    }

    void knowsACodeFromAMeasurement() {
        const QFETCH(double, centre);
        const QFETCH(double, sd);
        const QFETCH(double, value);
        const QFETCH(int, cells);
        const QFETCH(QString, verdict);
        const Column column =
            columnOf("x", [&](int i, double z) { return i >= 9 && i < 9 + cells ? value : centre + sd * z; });
        const Table table = curated({column});
        QCOMPARE(table.columns[0].missingCount(), verdict == "code" ? cells : 0);
        QCOMPARE(table.extremes.size(), verdict == "extreme" ? 1U : 0U);
        QCOMPARE(table.notes.join(' ').contains("in row 10 of “x”"), verdict != "plain");
        QCOMPARE(curated({column}, {.keepCodes = true}).columns[0].numbers, column.numbers);
    }

    void offersALogarithmForSkewedData() {
        const Column skewed = columnOf("x", [](int, double z) { return std::exp(1.5 * z); });
        QVERIFY(isSkewed(skewed) && !isSkewed(celsius()));
        const Table table =
            curated({skewed, columnOf("y", [](int i, double) { return i * i % 7; })}, {.log = {"x", "y"}});
        QVERIFY(table.extremes.empty());
        const Dataset data = prepareDataset(table, true);
        COMPARE_NEAR(data.columns[0].scale, 1.5, 0.2);
        COMPARE_NEAR(data.columns[0].restored({data.values[3]}).value, skewed.numbers[3], 1e-12);
        COMPARE_NEAR(data.columns[1].restored({data.values[rows]}).value, 0.0, 1e-12);
        VERIFY_CONTAINS(refusalOf("a,b\n1,-1\n2,5\n", {.choices = {.log = {"b"}}}), "“b” has no logarithm");
    }

    void leavesRowsOutByRange() {
        const QByteArray bytes = "site,a,b\np,1,7\nq,5,2\nr,2,3\ns,9,4\nt,3,5\n";
        const Table table = parseTable(bytes, {.choices = {.dropRows = "4, 1–2"}});
        QCOMPARE(contentsOf(table), "site|r|t\na|2|3\nb|3|5");
        QCOMPARE(table.rowNumber(1), 5);
        QCOMPARE(table.notes, QStringList("You left out 3 rows: 1-2, 4."));
        for (const char* ranges : {"0", "6", "3-2", "x", "1-5"}) {
            VERIFY_CONTAINS(refusalOf(bytes, {.choices = {.dropRows = ranges}}), " row");
        }
    }

    void awkwardShapesTrain() {
        Table sums = makeTeacher({.rows = 40, .columns = 4}).table;
        Column total{.name = "total", .numbers = sums.columns[0].numbers};
        std::ranges::transform(total.numbers, sums.columns[1].numbers, total.numbers.begin(), std::plus());
        sums.columns.push_back(total);
        QVERIFY(std::isfinite(finished(curate(sums), {.sources = 5, .separate = true}).frame().record.cost));

        const Run wide = finished(curate(makeNoise({.rows = 5, .columns = 100}).table), {});
        QCOMPARE(wide.settings().sources, 4);
        QVERIFY(std::isfinite(wide.frame().record.cost));
        VERIFY_CONTAINS(wide.table().notes.join(' '), "transposed?");
    }

    void aModelTooLargeForTheMemoryIsRefusedWithWhatWouldFit() {
        const Table table = makeTeacher({.rows = 10'000}).table;
        Settings settings = resolve({.sources = 4}, table);
        const double enoughForFour = memoryNeeded(settings, table.rows, 12);
        QCOMPARE(refusalBy([&] { requireMemory(settings, table, enoughForFour); }), "(accepted)");
        settings.sources = 10;
        VERIFY_CONTAINS(refusalBy([&] { requireMemory(settings, table, enoughForFour); }),
                        "It would fit with 4 sources, or with ");
    }
};

QTEST_APPLESS_MAIN(CurationTest)
#include "curation_test.moc"
