#include "core/store/run_file.h"
#include "tests/app/program.h"
#include "tests/support/checks.h"

#include <QDateTime>
#include <QDir>
#include <QJsonArray>
#include <QJsonObject>
#include <QThread>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

using namespace prunescope;

/// The ways in which a command can be cut short, or meet another's files.
class LostWorkTest : public QObject, testing::Program {
    Q_OBJECT

    /// It goes on for far longer than any test waits.
    static constexpr auto endless = "fit table.csv --restarts 100 --no-prune --hidden 100 --out ";
    static constexpr auto brief = "fit table.csv --hidden 8 --sources 4 --max-iterations 150 --out ";

    void send(int signal) const { kill(static_cast<pid_t>(process.processId()), signal); }
    QString filesIn(const QString& name) const {
        return QDir(folder.filePath(name)).entryList(QDir::Files | QDir::Hidden).join(' ');
    }

    void limit(int resource, rlim_t most) {
        process.setChildProcessModifier([=] {
            const rlimit both{most, most};
            setrlimit(resource, &both);
        });
    }

    void verifyStopped(const QString& name) {
        QCOMPARE(exitStatus(), 130);
        QCOMPARE(json(name + "/summary.json")["stop"], "interrupted");
        QCOMPARE(readRunFile(folder.filePath(name + "/run.prunescope")).data.table->rows, 3000);
    }

private slots:
    void initTestCase() { QCOMPARE(run("generate teacher --out table.csv --rows 3000 --gaps 0.01"), 0); }

    void cleanup() {
        process.kill();
        process.waitForFinished();
        process.setChildProcessModifier({});
        process.setStandardInputFile({});
        process.setStandardOutputFile({});
    }

    void everySignalEndsAsCtrlCDoes_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("int") << SIGINT;
        QTest::newRow("term") << SIGTERM;
        QTest::newRow("hup") << SIGHUP;
    }

    void everySignalEndsAsCtrlCDoes() {
        QFETCH(const int, signal);
        process.setChildProcessModifier(
            [] { std::signal(SIGHUP, SIG_DFL); }); // the tests may run under nohup
        startUntil(endless + QString(QTest::currentDataTag()), "iteration");
        for (int time = 0; time < 3; ++time) { // however often it comes
            send(signal);
            QThread::msleep(5);
        }
        verifyStopped(QTest::currentDataTag());
    }

    void aClosedPipeEndsAsCtrlCDoes() {
        process.setChildProcessModifier([] {
            std::array<int, 2> ends{};
            if (pipe(ends.data()) == 0) {
                close(ends[0]);
                dup2(ends[1], STDERR_FILENO);
            }
        });
        start(endless + QString("piped"));
        verifyStopped("piped");
    }

    void underNohupItOutlivesItsTerminal() {
        process.setChildProcessModifier([] { std::signal(SIGHUP, SIG_IGN); });
        startUntil(brief + QString("nohup"), "iteration");
        send(SIGHUP);
        QCOMPARE(exitStatus(), 0);
    }

    void afterAKillItGoesOnFromItsCheckpoint() {
        const QString fit = "fit table.csv --hidden 8 --sources 4 --restarts 2 --max-iterations 250 --out ";
        QCOMPARE(run(fit + "unbroken"), 0);
        QCOMPARE(run(brief + QString("killed")), 0);
        start(fit + "killed --overwrite --checkpoint 0");
        const QString saved = folder.filePath("killed/run.prunescope");
        const auto hasCheckpoint = [&] {
            const RunFile file = readRunFile(saved);
            return file.runs.front().settings().restarts == 2 &&
                   file.runs.front().history().records().size() > 1;
        };
        QVERIFY(QTest::qWaitFor(hasCheckpoint, 1'000'000));
        send(SIGKILL);
        QCOMPARE(exitStatus(), -1);
        QVERIFY(!QFile::exists(folder.filePath("killed/summary.json"))); // which was of the earlier run
        QCOMPARE(run(fit + "killed --resume"), 0);
        QVERIFY(!process.readAllStandardError().contains("run 1 of 2  iteration 0 "));
        QCOMPARE(filesIn("killed"), filesIn("unbroken"));
        for (const char* name : {"/model.json", "/history.csv", "/filled.csv"}) {
            QCOMPARE(testing::readFile(folder.filePath("killed") + name),
                     testing::readFile(folder.filePath("unbroken") + name));
        }
    }

    void aFailedResumeKeepsResultsThatStillHold() {
        QCOMPARE(run(brief + QString("complete")), 0);
        const QString before = filesIn("complete");
        limit(RLIMIT_FSIZE, 100'000);
        QCOMPARE(run(brief + QString("complete --resume")), 1);
        QCOMPARE(filesIn("complete"), before);
    }

    void aFolderTakesOneCommandAtATime() {
        startUntil(endless + QString("shared"), "iteration");
        // However long the first has been at work.
        QFile lock(folder.filePath("shared/.prunescope.lock"));
        QVERIFY(lock.open(QIODevice::ReadOnly) &&
                lock.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
        Program other;
        other.process.setWorkingDirectory(folder.path());
        for (const char* flag : {"", " --overwrite", " --resume"}) {
            QCOMPARE(other.run(brief + QString("shared") + flag), 2);
            VERIFY_CONTAINS(other.process.readAllStandardError(), "Another prunescope");
        }
        send(SIGINT);
        verifyStopped("shared");
    }

    void standardInputIsNeverReplaced() {
        QCOMPARE(run(brief + QString("own")), 0);
        const QByteArray before = testing::readFile(folder.filePath("own/filled.csv"));
        for (const char* command : {"fit", "apply elsewhere.prunescope"}) {
            QFile::copy(folder.filePath("own/run.prunescope"), folder.filePath("elsewhere.prunescope"));
            process.setStandardInputFile(folder.filePath("own/filled.csv"));
            QCOMPARE(run(command + QString(" - --out own --overwrite")), 2);
            VERIFY_CONTAINS(process.readAllStandardError(), "replace the input");
            QCOMPARE(testing::readFile(folder.filePath("own/filled.csv")), before);
        }
    }

    void overwritingLeavesOnlyTheNewResultsAndTheUsersOwnFiles() {
        QCOMPARE(run(brief + QString("first")), 0);
        const QString ofFit = filesIn("first");
        QCOMPARE(run(brief + QString("mixed")), 0);
        QCOMPARE(run("apply first/run.prunescope table.csv --out mixed --overwrite"), 0);
        QCOMPARE(filesIn("mixed"), "filled.csv reconstruction.csv scores.csv sources.csv");
        QCOMPARE(run(brief + QString("mixed --overwrite")), 0);
        QCOMPARE(filesIn("mixed"), ofFit);
        QCOMPARE(run("apply mixed/run.prunescope table.csv --out mixed --overwrite"), 0);
        QCOMPARE(filesIn("mixed"), "filled.csv reconstruction.csv run.prunescope scores.csv sources.csv");

        testing::writeFile(folder.filePath("first/scores.csv"), "pupil,mark\n");
        QCOMPARE(run(brief + QString("first --overwrite")), 0);
        QCOMPARE(testing::readFile(folder.filePath("first/scores.csv")), "pupil,mark\n");
    }

    void aWriteThatFailsKeepsTheSmallResultsAndNamesItsCause() {
        QCOMPARE(run("fit table.csv --out full --max-iterations 5"), 0);
        const QByteArray before = testing::readFile(folder.filePath("full/run.prunescope"));
        limit(RLIMIT_FSIZE, 100'000);
        QCOMPARE(run(brief + QString("full --overwrite")), 1);
        VERIFY_CONTAINS(process.readAllStandardError(), "full/run.prunescope: File too large.");
        QCOMPARE(testing::readFile(folder.filePath("full/run.prunescope")), before);
        QCOMPARE(filesIn("full"), "history.csv network.json run.prunescope summary.json units.csv");
        QCOMPARE(json("full/summary.json")["iterations"], 150);
        QVERIFY(json("full/summary.json")["missing_files"].toArray().contains("run.prunescope"));
    }

    void outputThatCannotBeWrittenIsAFailure() {
        for (const char* arguments : {"inspect table.csv", "--version"}) {
            process.setStandardOutputFile("/dev/full");
            QCOMPARE(run(arguments), 1);
            VERIFY_CONTAINS(process.readAllStandardError(), "standard output: No space left");
        }
    }

    void aRunTooLargeToTrainIsRefusedButStillOpens() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("The sanitizer itself maps terabytes.");
#endif
        QCOMPARE(run("generate linear --out long.csv --rows 60000 --columns 4"), 0);
        const QString fit = "fit long.csv --sources 40 --hidden 3 --max-iterations 1 --threads 1 --out ";
        QCOMPARE(run(fit + "large"), 0);
        limit(RLIMIT_AS, 800'000'000);
        QCOMPARE(run(fit + "refused"), 2);
        VERIFY_CONTAINS(process.readAllStandardError(), "It would fit with");
        QCOMPARE(run("apply large/run.prunescope table.csv --out viewed"), 0);
    }

    void theThreadsMayChangeOnResuming() {
        QCOMPARE(run(brief + QString("threads --threads 2")), 0);
        startUntil("fit threads/run.prunescope --out threads --resume --threads 1 --max-iterations 400",
                   "iteration");
        const QDir threads(QString("/proc/%1/task").arg(process.processId()));
        Index most = 0;
        while (!process.waitForFinished(2) && process.state() != QProcess::NotRunning) {
            most = std::max<Index>(most,
                                   QDir(threads.path()).entryList(QDir::Dirs | QDir::NoDotAndDotDot).size());
        }
        QVERIFY(most <= 2); // one trains, and one waits for a signal
        QCOMPARE(json("threads/summary.json")["settings"]["threads"], 1);
    }
};

QTEST_GUILESS_MAIN(LostWorkTest)
#include "lost_work_test.moc"
