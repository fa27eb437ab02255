#include "core/base/random.h"
#include "core/examples/synthetic.h"
#include "core/store/run_file.h"
#include "tests/support/measures.h"
#include "ui/workspace/worker.h"

#include <QTemporaryDir>
#include <QTest>

using namespace prunescope;
using ui::Pace;
using ui::Worker;

/// The worker and its mailbox, with no window. `tests/sanitize.sh thread` runs this under ThreadSanitizer,
/// which cannot follow OpenMP, so each run has one thread.
class WorkerTest : public QObject {
    Q_OBJECT

    static std::function<Run(const std::stop_token&)> maker(const std::shared_ptr<const Table>& table,
                                                            const Settings& settings) {
        return [=](const std::stop_token& stop) { return Run(table, settings, stop, Archive::usualBudget); };
    }

private slots:
    void meddlingNeverChangesTheRun_data() {
        QTest::addColumn<int>("rows");
        QTest::addColumn<int>("iterations");
        QTest::newRow("to its end") << 200 << 3000;
        QTest::newRow("stopped on a sample") << 11'000 << 20;
    }

    void meddlingNeverChangesTheRun() {
        QFETCH(const int, rows);
        QFETCH(const int, iterations);
        const auto table = std::make_shared<const Table>(makeTeacher({.rows = rows, .columns = 6}).table);
        const Settings settings{.units = 8, .sources = 4, .maxIterations = iterations, .threads = 1};
        const QTemporaryDir folder;
        Worker worker(maker(table, settings), Pace::Full);
        const std::jthread saver([&](const std::stop_token& stop) {
            const RunAccess access = [&](const auto& use) { worker.visit(use); };
            while (!stop.stop_requested()) {
                writeRunFile({{{}, table, table}, {access}, {}, 100'000}, folder.filePath("run"));
                access([](const Run& run) { run.trainer().reconstruction(); });
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            }
        });

        Random random(1);
        std::vector<Record> records;
        for (Worker::Mail mail; !mail.review; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
            worker.setPlaying(random.uniform() < 0.7);
            worker.setPace(random.uniform() < 0.7 ? Pace::Full : Pace::Watch);
            random.uniform() < 0.2 ? worker.stepOnce() : void();
            mail = worker.collect();
            QCOMPARE(mail.failure, QString());
            records.insert(records.end(), mail.records.begin(), mail.records.end());
            if (mail.frame) { // never stale, and its moments can be read meanwhile
                QVERIFY(mail.frame->record == records.back());
                QCOMPARE(mail.archive.moments().back().model->wiring().size(), 8);
            }
        }
        QVERIFY(records == testing::finished(*table, settings).history().records());
    }

    void aStopAtAnyMomentEndsInAWholeIteration() {
        const auto table = std::make_shared<const Table>(makeTeacher({.rows = 200}).table);
        const Settings settings{.threads = 1};
        const Run unbroken = testing::finished(*table, settings);
        for (int least = 0; least < 200; least += 20) {
            Worker worker(maker(table, settings), Pace::Full);
            worker.setPlaying(true);
            std::shared_ptr<const Frame> last;
            while (!last || !last->stop) {
                const Worker::Mail mail = worker.collect();
                last = mail.frame ? mail.frame : last;
                last && last->record.iteration >= least ? worker.stop() : std::this_thread::yield();
            }
            QVERIFY(last->record == unbroken.history().records().at(last->record.iteration));
        }
    }
};

QTEST_GUILESS_MAIN(WorkerTest)
#include "worker_test.moc"
