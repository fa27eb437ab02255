#include "core/analyse/application.h"
#include "core/analyse/fit.h"
#include "core/analyse/meaning.h"
#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/inspect/study.h"
#include "core/store/exports.h"
#include "core/table/curation.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/measures.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace prunescope;

namespace {

enum class Quirk { TwoRows, OneSource, NearlyAllGaps, ExtremeScales, HeavyOutliers, FewValues };

Table tableWith(Quirk quirk, Random& random) {
    const auto between = [&](int least, int most) {
        return least + static_cast<int>(random.uniform() * (most - least + 1));
    };
    Table table{.name = "awkward", .rows = quirk == Quirk::TwoRows ? between(2, 3) : between(4, 40)};
    std::vector<double> source(table.rows);
    std::ranges::generate(source, [&] { return random.gaussian(); });
    for (int k = between(2, 7); k > 0; --k) {
        const double scale = quirk == Quirk::ExtremeScales ? std::pow(10.0, 150 * between(-1, 1)) : 1;
        const double noise = quirk == Quirk::OneSource ? 1e-9 * between(0, 1) : 0.3;
        const double weight = random.gaussian();
        Column& column = table.columns.emplace_back(Column{QString("c%1").arg(k)});
        for (const double value : source) {
            double cell = std::tanh(weight * value + k) + noise * random.gaussian();
            cell = quirk == Quirk::HeavyOutliers && random.uniform() < 0.1
                       ? std::pow(10.0, between(2, 12)) * random.gaussian()
                       : cell;
            cell = quirk == Quirk::FewValues ? std::round(cell) : cell;
            column.numbers.push_back(
                random.uniform() < (quirk == Quirk::NearlyAllGaps ? 0.8 : 0.02) ? NAN : scale * cell);
        }
    }
    return table;
}

bool areFinite(const std::vector<double>& values) {
    return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

void checkResults(const Run& run, const Table& cells) {
    const Frame frame = run.frame();
    QVERIFY(std::isfinite(frame.record.cost) && areFinite(frame.noise) &&
            areFinite(run.trainer().reconstruction()));
    QVERIFY(areFinite(run.filling().mean) && areFinite(run.filling().variance));
    const Yardstick yardstick = yardstickOf(run.sharedTable(), run.data(), std::ssize(frame.sources));
    const Fit fit = fitOf(frame, yardstick, {});
    QVERIFY(areFinite({fit.overall.model, fit.overall.pca, fit.worstRows.front().miss}));
    for (const std::vector<Effect>& effects : meaningOf(frame).effects) {
        QVERIFY(effects.empty() || std::isfinite(effects.front().share));
    }
    const UnitStudy study =
        studyUnit(0, std::make_shared<const Frame>(frame), run.history().all(), run.archive());
    QVERIFY(areFinite({study.now.price.paid, study.now.price.saved}));
    QVERIFY(areFinite(applyTo(run, cells, {}).reconstruction.columns.front().numbers));

    const QTemporaryDir folder;
    exportResults(testing::savingOf(run), folder.path());
    for (const QFileInfo& file : QDir(folder.path()).entryInfoList({"*.csv", "*.json"})) {
        static const QRegularExpression notANumber("\\b(nan|inf|null)\\b");
        QVERIFY2(!QString(testing::readFile(file.filePath())).contains(notANumber),
                 qPrintable(file.fileName()));
    }
}

} // namespace

class AwkwardTablesTest : public QObject {
    Q_OBJECT

private slots:
    void endInAFiniteResultOrAClearRefusal_data() {
        QTest::addColumn<int>("quirk");
        for (int quirk = 0; const char* name : {"two rows", "one source", "nearly all gaps", "near 1e±150",
                                                "heavy outliers", "few values"}) {
            QTest::newRow(name) << quirk++;
        }
    }

    void endInAFiniteResultOrAClearRefusal() {
        QFETCH(const int, quirk);
        int fitted = 0;
        for (int seed = 0; seed < 20 + qEnvironmentVariableIntValue("PRUNESCOPE_MORE_TABLES"); ++seed) {
            Random random(seed, Random::Stream::Data, quirk);
            const Table cells = tableWith(static_cast<Quirk>(quirk), random);
            const Settings settings{.method = seed % 4 == 3 ? Method::Lococode : Method::Nfa,
                                    .units = 5,
                                    .holdout = seed % 5 == 0 ? 0.2 : 0,
                                    .separate = seed % 3 == 0,
                                    .maxIterations = 600,
                                    .threads = 1,
                                    .standardise = seed % 7 != 0};
            try {
                Run run(std::make_shared<const Table>(curate(cells)), settings, {}, {1'000'000});
                run.finish();
                checkResults(run, cells);
                ++fitted;
            } catch (const InputError& refusal) {
                VERIFY_CONTAINS(refusal.what(), "fewer than two columns");
            }
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("seed %1").arg(seed)));
        }
        QVERIFY(fitted >= 5);
    }
};

QTEST_GUILESS_MAIN(AwkwardTablesTest)
#include "awkward_tables_test.moc"
