#include "core/base/memory.h"
#include "core/base/output_file.h"
#include "core/examples/synthetic.h"
#include "core/store/exports.h"
#include "tests/support/checks.h"
#include "tests/support/files.h"
#include "tests/support/measures.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>

#include <cerrno>

using namespace prunescope;

namespace {

int syncError = 0;

} // namespace

/// Takes the place of the C library's, as a disk that reports a failure only when it is synced.
extern "C" int fsync(int /*fd*/) { // NOLINT(misc-use-internal-linkage)
    errno = syncError;
    return syncError == 0 ? 0 : -1;
}

class ExportsTest : public QObject {
    Q_OBJECT

    Run run_{std::make_shared<const Table>(makeTeacher({.rows = 100, .gaps = 0.02}).table), {.holdout = 0.1}};

private slots:
    void aSyncThatFailsKeepsTheEarlierFile() {
        const QTemporaryDir folder;
        const QString path = testing::writeFile(folder.filePath("kept"), "earlier");
        QString message;
        syncError = EDQUOT;
        try {
            writeWhole("later", path);
        } catch (const WriteError& error) {
            message = error.what();
        }
        syncError = 0;
        VERIFY_CONTAINS(message, "quota exceeded");
        QCOMPARE(testing::readFile(path), "earlier");
    }

    void aHurryLeavesOutOnlyWhatTakesEveryRowAndSaysSo() {
        const QTemporaryDir folder;
        const QStringList missing =
            exportResults(testing::savingOf(run_), folder.path(), {testing::alreadyStopped()}, OnStop::Hurry);
        QCOMPARE(missing.join(' '), "sources.csv filled.csv filled_sd.csv reconstruction.csv model.json");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files).join(' '),
                 "history.csv network.json run.prunescope summary.json units.csv");
        const QJsonDocument summary =
            QJsonDocument::fromJson(testing::readFile(folder.filePath("summary.json")));
        QCOMPARE(summary["missing_files"], QJsonArray::fromStringList(missing));
    }

    void everyFileIsOfOneIterationThoughTrainingGoesOn() {
        const QTemporaryDir folder;
        Saving saving = testing::savingOf(run_);
        saving.runs.front() = [this](const auto& use) { // as a worker trains whenever nobody holds its run
            use(run_);
            run_.step();
        };
        exportResults(saving, folder.path());
        QCOMPARE(
            QJsonDocument::fromJson(testing::readFile(folder.filePath("summary.json")))["iterations"].toInt(
                -1),
            readRunFile(folder.filePath(runFileName)).runs.front().history().records().back().iteration);
    }

    void theEarlierHistoryGivesBackDigitsThatWereRounded() {
        const QTemporaryDir folder;
        const Run run = testing::finished(run_.table(), {.maxIterations = 150});
        const auto historyOf = [&](const Run& each, const QString& earlier) {
            writeIterations(each, each.frame(), folder.filePath(historyName), earlier);
            return testing::readFile(folder.filePath(historyName));
        };
        History rounded;
        for (Record record : run.history().records()) {
            record.costParts[1] = std::round(record.costParts[1]);
            record.unitStrength.back() = 1;
            rounded.append(record);
        }
        std::map<Index, Attempt> attempts;
        attempts.emplace(0, Attempt(run.trainer().checkpoint()->restore(run.settings()), 150, rounded, {}));
        const Run reopened(run.sharedTable(), run.state(), std::move(attempts), {});

        const QByteArray alone = historyOf(reopened, {});
        historyOf(testing::finished(run_.table(), {.seed = 1, .maxIterations = 150}), {});
        QCOMPARE(historyOf(reopened, folder.filePath(historyName)), alone); // another run's gives nothing
        const QByteArray exact = historyOf(run, {});
        QVERIFY(alone != exact);
        QCOMPARE(historyOf(reopened, folder.filePath(historyName)), exact);
    }

    void theLimitsOfEveryControlGroupAboveAreSeen() {
        const QTemporaryDir root;
        const auto write = [&](const QString& path, const QByteArray& text) {
            QDir().mkpath(QFileInfo(root.filePath(path)).path());
            testing::writeFile(root.filePath(path), text + '\n');
        };
        QCOMPARE(controlGroupLimit(root.path()), HUGE_VAL);
        write("proc/self/cgroup", "0::/slurm/job_7/step_0");
        write("sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max");
        write("sys/fs/cgroup/slurm/job_7/memory.max", "2000000000");
        write("sys/fs/cgroup/slurm/memory.max", "9000000000");
        QCOMPARE(controlGroupLimit(root.path()), 2e9);
        write("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/abc");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes",
              "500000000"); // a container sees its own at the top
        QCOMPARE(controlGroupLimit(root.path()), 5e8);
    }
};

QTEST_GUILESS_MAIN(ExportsTest)
#include "exports_test.moc"
