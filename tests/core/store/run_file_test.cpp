#include "core/analyse/verdict.h"
#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/examples/synthetic.h"
#include "core/store/command_text.h"
#include "core/store/container.h"
#include "core/store/exports.h"
#include "core/table/curation.h"
#include "core/table/formats/table_reader.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"

#include <QBuffer>
#include <QScopedValueRollback>
#include <QTemporaryDir>
#include <zstd.h>

using namespace prunescope;

namespace {

SavedData dataOf(Table cells, const ReadOptions& options = {}) {
    const auto table = std::make_shared<const Table>(curate(cells, options.choices));
    return {options, std::make_shared<const Table>(std::move(cells)), table};
}

void compareRuns(const Run& one, const Run& other) {
    QCOMPARE(one.history().records().size(), other.history().records().size());
    QVERIFY(one.history().records() == other.history().records());
    QCOMPARE(one.trainer().reconstruction(), other.trainer().reconstruction());
    QCOMPARE(one.filling().mean, other.filling().mean);
    QCOMPARE(verdictOn(one.frame()).state, verdictOn(other.frame()).state);
}

/// The file as a build would see it whose optimiser had no field of this name.
QByteArray withOptimiserFieldRenamed(QByteArray bytes, const QByteArray& field) {
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    ContainerReader reader(buffer, {});
    QByteArray changed;
    ContainerWriter writer([&](QByteArrayView piece) { changed += piece; });
    for (int section = 0; section < 5; ++section) {
        QByteArray map = reader.nextSection().toCborValue().toCbor();
        map.replace(section == 2 ? field : field.toUpper(), field.toUpper());
        QByteArray frame(static_cast<Index>(ZSTD_compressBound(map.size())), 0);
        frame.resize(
            static_cast<Index>(ZSTD_compress(frame.data(), frame.size(), map.data(), map.size(), 1)));
        writer.body()(frame);
    }
    writer.finish();
    return changed;
}

} // namespace

class RunFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("a.prunescope");
    SavedData data_ =
        dataOf(makeTeacher({.rows = 200, .columns = 6, .sources = 2, .units = 3, .gaps = 0.03}).table);

    Run reopened(const Run& run) const {
        writeRunFile({data_, {accessTo(run)}}, path_);
        return std::move(readRunFile(path_).runs.front());
    }

    /// Saves and reopens it every so many steps, which on the way meets every phase of training.
    Run finishedWithBreaks(Run run) const {
        for (int step = 1; !run.stopReason(); ++step) {
            run.step();
            if (step % 37 == 0 && !run.stopReason()) {
                run.step(step % 2 == 0 ? testing::alreadyStopped() : std::stop_token());
                run = reopened(run);
            }
        }
        return reopened(run);
    }

    QString refusalOf(const QByteArray& bytes) const {
        try {
            readRunFile(testing::writeFile(folder_.filePath("bad.prunescope"), bytes));
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

private slots:
    void savingAndGoingOnGivesTheUnbrokenResult_data() {
        QTest::addColumn<Settings>("settings");
        QTest::newRow("one start") << Settings{.units = 8, .sources = 4};
        QTest::newRow("several, separated")
            << Settings{.units = 8, .sources = 3, .holdout = 0.1, .separate = true, .threads = 2};
        QTest::newRow("lococode") << Settings{.method = Method::Lococode, .restarts = 2, .threads = 1};
    }

    void savingAndGoingOnGivesTheUnbrokenResult() {
        QFETCH(const Settings, settings);
        Run unbroken(data_.table, settings);
        unbroken.finish();
        compareRuns(finishedWithBreaks(Run(data_.table, settings, {}, {300'000})), unbroken);
    }

    void aTrialThatStartsAnewGoesOnLikewise() {
        const SavedData wide = dataOf(makeTeacher({.rows = 150, .columns = 150}).table);
        const Settings settings{.units = 20, .sources = 8};
        Run unbroken(wide.table, settings);
        unbroken.finish();
        const std::vector<Record>& records = unbroken.history().records();
        QVERIFY(std::ranges::any_of(records, [&](const Record& record) { // only that trial takes out two
            return record.removedSource &&
                   records[record.iteration - 1].sourcesInUse() > record.sourcesInUse() + 1;
        }));
        const QScopedValueRollback onWide(data_, wide);
        compareRuns(finishedWithBreaks(Run(wide.table, settings, {}, {300'000})), unbroken);
    }

    void aTryGoesOnLikewiseAndSharesItsParentsMoments() {
        Run parent(data_.table, {.units = 8, .sources = 4}, {}, Archive::usualBudget);
        parent.finish();
        Archive thin = parent.archive().thinned({200'000}, parent.history());
        thin.setBudget({400'000});
        const Fork fork = forkAt(parent.history().all(), thin, {Edit::Kind::AddFresh, 0, 2});
        Run unbroken(data_.table, parent.settings(), fork);
        unbroken.finish();
        const Run broken = finishedWithBreaks(Run(data_.table, parent.settings(), fork));
        compareRuns(broken, unbroken);
        QCOMPARE(broken.tryText(), unbroken.tryText());
        QCOMPARE(broken.frame().comparison.value_or(Comparison{{1}, {}}).costChange.value,
                 unbroken.frame().comparison.value_or(Comparison{{2}, {}}).costChange.value);

        writeRunFile({data_,
                      {accessTo(parent), accessTo(unbroken)},
                      {},
                      100'000'000,
                      false,
                      {},
                      {parent.archive().momentBy(150).model}},
                     path_);
        const RunFile file = readRunFile(path_);
        QCOMPARE(file.runs[0].archive().moments().size(), parent.archive().moments().size());
        QCOMPARE(file.runs[1].archive().momentBy(0).model, file.runs[0].archive().momentBy(0).model);
        const Record& then = parent.history().records()[150];
        QCOMPARE(file.runs[0].archive().momentBy(150).model->frame(then).sources[0].mean,
                 parent.archive().momentBy(150).model->frame(then).sources[0].mean);
    }

    void aHigherLimitGivesWhatItWouldHaveFromTheStart() {
        for (const int sources : {4, 2}) { // one start, and two
            Run unbroken(data_.table, {.units = 8, .sources = sources});
            unbroken.finish();
            Run cut(data_.table, {.units = 8, .sources = sources, .maxIterations = 150});
            cut.finish();
            Run run = reopened(cut);
            QCOMPARE(run.stopReason(), StopReason::IterationLimit);
            run.adopt(unbroken.settings());
            run.finish();
            compareRuns(run, unbroken);
            Settings other = unbroken.settings();
            other.seed = 1;
            QVERIFY_THROWS_EXCEPTION(InputError, run.adopt(other));
        }
    }

    void aStoppedRunKeepsItsSourcesNumbers() {
        Run run(data_.table, {.units = 8, .sources = 4});
        while (run.frameForFiles(run.everyRow()).idsInUse() == run.frame().idsInUse() && !run.stopReason()) {
            run.step();
        }
        QVERIFY(!run.stopReason());
        run.step(testing::alreadyStopped());
        QCOMPARE(reopened(reopened(run)).frame().idsInUse(), run.frame().idsInUse());
    }

    void theTableComesBackWithItsChoices() {
        const ReadOptions options{{.missing = {"?"}},
                                  {.label = {"year"}, .log = {"body_mass_g"}, .dropRows = "2-4"}};
        const SavedData data = dataOf(readCells(":/examples/penguins.csv", options.dialect), options);
        const Run run(data.table, {});
        writeRunFile({data, {accessTo(run)}}, path_);
        const SavedData back = readRunFile(path_).data;
        QVERIFY(back.options == options);
        QCOMPARE(back.cells->rows, 344);
        QCOMPARE(back.table->rowNumber(1), 5);
        QCOMPARE(back.table->notes, data.table->notes);
        for (Index k = 0; const Column& column : data.table->columns) {
            const Column& same = back.table->columns.at(k++);
            QCOMPARE(std::tie(same.name, same.role, same.logShift),
                     std::tie(column.name, column.role, column.logShift));
            for (Index row = 0; row < data.table->rows; ++row) {
                QCOMPARE(same.text(row), column.text(row));
            }
        }
    }

    void aFaultyFileGetsAClearMessage() {
        reopened(Run(data_.table, {}));
        const QByteArray whole = testing::readFile(path_);
        for (const Index length :
             std::initializer_list<qsizetype>{0, 5, 20, whole.size() / 2, whole.size() - 1}) {
            VERIFY_CONTAINS(refusalOf(whole.first(length)), "cut off");
        }
        for (qsizetype place = 16; place < whole.size() - 12; place += whole.size() / 50) {
            QByteArray flipped = whole;
            flipped[place] = static_cast<char>(flipped[place] ^ 4);
            VERIFY_CONTAINS(refusalOf(flipped), "damaged");
        }
        VERIFY_CONTAINS(refusalOf(QByteArray(whole).replace(12, 1, "\x04")), "newer prunescope");
        VERIFY_CONTAINS(refusalOf("a,b\n1,2\n"), "not a saved run");
    }

    void aSaveThatDoesNotEndLeavesTheEarlierFile() {
        const Run run = reopened(Run(data_.table, {}));
        const QByteArray before = testing::readFile(path_);
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeRunFile({data_, {accessTo(run), accessTo(run)}}, path_,
                                                         {testing::alreadyStopped()}));
        QCOMPARE(testing::readFile(path_), before);
    }

    void longJobsTellHowFarTheyAreAndStopWhenAsked() {
        Run run(data_.table, {}, {}, Archive::usualBudget);
        run.finish();
        const Saving saving{data_, {accessTo(run)}};
        const std::array<std::function<void(const Progress&)>, 4> jobs{
            [&](const Progress& progress) { writeRunFile(saving, path_, progress); },
            [&](const Progress& progress) { readRunFile(path_, progress); },
            [&](const Progress& progress) { exportResults(saving, folder_.path(), progress); },
            [&](const Progress& progress) {
                exportApplication(applyTo(run, *data_.cells, {}), folder_.path(), progress);
            }};
        for (const auto& job : jobs) {
            std::vector<double> shares;
            job({.show = [&](double share) { shares.push_back(share); }});
            QVERIFY(std::ranges::is_sorted(shares) && shares.front() < 0.1);
            COMPARE_NEAR(shares.back(), 0.9, 0.1);
            std::stop_source stop; // NOLINT(misc-const-correctness): only libstdc++ makes request_stop const
            QVERIFY_THROWS_EXCEPTION(Cancelled, job({stop.get_token(), [&](double share) {
                                                         share > 0.5 && stop.request_stop();
                                                     }}));
        }
    }

    void aCancelledExportLeavesNothing() {
        const Run run(data_.table, {});
        const QString target = folder_.filePath("cancelled");
        std::stop_source stop; // NOLINT(misc-const-correctness): only libstdc++ makes request_stop const
        const Progress progress{stop.get_token(), [&](double share) { share > 0.8 && stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, writeAnew(target, exportedFiles(), 0, [&] {
                                     exportResults({data_, {accessTo(run)}}, target, progress);
                                 }));
        QVERIFY(!QFileInfo::exists(target));
    }

    void aChangedOptimiserLeavesTheRunWhole_data() {
        QTest::addColumn<Settings>("settings");
        QTest::addColumn<QByteArray>("field");
        const Settings nfa{.units = 8, .sources = 4};
        QTest::newRow("renamed") << nfa << QByteArray("preconditioner");
        QTest::newRow("revised") << nfa << QByteArray("revision");
        QTest::newRow("separating") << Settings{.units = 8, .sources = 4, .separate = true}
                                    << QByteArray("random");
        QTest::newRow("lococode") << Settings{.method = Method::Lococode} << QByteArray("adam_mean");
    }

    void aChangedOptimiserLeavesTheRunWhole() {
        QFETCH(const Settings, settings);
        QFETCH(const QByteArray, field);
        Run run(data_.table, settings, {}, Archive::usualBudget);
        const auto stopsHere = [&](const Past& past) {
            return past.now().iteration ==
                   (settings.separate ? past.separationStart().value_or(1'000'000) + 60 : 155);
        };
        while (!stopsHere(run.history().all())) {
            run.step();
        }
        Run changed =
            std::move(readRunBytes(withOptimiserFieldRenamed(runFileBytes({data_, {accessTo(run)}}), field))
                          .runs.front());
        QVERIFY(changed.history().records() == run.history().records());
        QCOMPARE(applyTo(changed, *data_.cells, {}).scores, applyTo(run, *data_.cells, {}).scores);

        QVERIFY(changed.trainer().record() == run.trainer().record());

        run.step();
        changed.step();
        QVERIFY(changed.history().records().back().cost !=
                run.history().records().back().cost); // its memory is gone
        run.finish();
        changed.finish();
        QCOMPARE(changed.stopReason(), StopReason::Converged);
        QCOMPARE(verdictOn(changed.frame()).answer, verdictOn(run.frame()).answer);
    }

    void theDatasetComesBackAsItWasSavedAndIsNotMadeAgain() {
        // No release would choose these.
        auto data = std::make_shared<Dataset>(prepareDataset(*data_.table, true));
        data->columns[1].offset += 0.5;
        data->columns[1].scale *= 2;
        data->heldOut = {7, 8, 301};
        data->shown = RowSample(200, std::vector<Index>{50, 199});
        fillValues(*data, *data_.table);
        const Settings settings = resolve({.sources = 4}, *data_.table);
        std::map<Index, Attempt> attempts;
        attempts.emplace(0, Attempt(specOf(Method::Nfa).makeTrainer(data, settings, {}, 1, {}), 100, {}, {}));
        const Run run(data_.table, {settings, data, {Origin()}}, std::move(attempts), {});
        const Run back = reopened(run);
        QCOMPARE(back.scales()[1].scale, data->columns[1].scale);
        QCOMPARE(back.data().heldOut, data->heldOut);
        QCOMPARE(back.frame().rows.list(), data->shown.list());
        QCOMPARE(back.trainer().record().cost, run.trainer().record().cost);
    }

    void onlyItsOwnTablesRunsAreSaved() {
        const Run run(data_.table, {});
        RunSummary other = summarise(run);
        other.table = "secret.csv";
        const RunFile file =
            readRunBytes(runFileBytes({data_, {accessTo(run)}, {.compared = {other, summarise(run)}}}));
        QCOMPARE(file.view.compared.size(), 1);
        QCOMPARE(file.view.compared.front().table, data_.table->name);
    }

    void aTablesKeyIsTheSameInEveryProcess() {
        // Its standardised cells are −1, 1, 1, −1, whose CRC-32 is from Python's zlib.
        const Run run(std::make_shared<const Table>(Table{
                          "two", 2, {{.name = "a", .numbers = {1, 3}}, {.name = "b", .numbers = {4, 0}}}}),
                      {});
        QCOMPARE(summarise(run).dataKey, (std::size_t{2} << 32U) + 990839039U);
    }

    void theCommandIsSafeToPaste() {
        const SavedData data{{{.separator = '\t'}, {.ignore = {"a,b", "c"}}},
                             {},
                             std::make_shared<const Table>(Table{"-it's $(here).csv"}),
                             true};
        QCOMPARE(
            commandText(data,
                        {.method = Method::Lococode,
                         .units = 9,
                         .sources = 3,
                         .strength = 0.3,
                         .threads = 2,
                         .standardise = false},
                        {}),
            R"(prunescope-cli fit './-it'\''s $(here).csv' --out results --separator=tab --ignore='"a,b",c' --method=lococode --hidden=9 --strength=0.3 --no-standardise)");
    }
};

QTEST_GUILESS_MAIN(RunFileTest)
#include "run_file_test.moc"
