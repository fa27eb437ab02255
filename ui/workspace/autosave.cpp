#include "ui/workspace/autosave.h"

#include "core/base/cancel.h"

#include <QElapsedTimer>
#include <QStandardPaths>
#include <QUuid>

namespace prunescope::ui {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::milliseconds usualInterval = 10s;

} // namespace

Autosave::Autosave(Workspace& workspace, const Keeper& keeper)
    : workspace_(workspace), keeper_(keeper),
      folder_(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/autosave"),
      name_(QUuid::createUuid().toString(QUuid::Id128)), lock_(pathOf("lock")) {
    folder_.mkpath(".");
    QFile::setPermissions(folder_.path(),
                          QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner); // it holds the user's data
    lock_.tryLock();
    writer_.setMaxThreadCount(1);
    connect(&timer_, &QTimer::timeout, this, &Autosave::keep);
    connect(&workspace, &Workspace::startingOver, this, &Autosave::keepReplaced);
    connect(&keeper, &Keeper::saved, this, [this](std::size_t table) { // which takes that run's place
        if (const auto entry = replaced_.extract(table)) {
            writer_.start([path = entry.mapped().path] { QFile::remove(path); });
        }
    });
    timer_.start(usualInterval);
}

Autosave::~Autosave() {
    closing_.request_stop();
    writer_.waitForDone();
    QFile::remove(pathOf(runFileSuffix));
    for (const auto& [key, run] : replaced_) {
        QFile::remove(run.path);
    }
}

void Autosave::keepReplaced() {
    if (keeper_.hasUnsavedWork()) {
        // An example's run is soon made again, so only the user's own are offered after a crash.
        const QString suffix = workspace_.lookFor().isEmpty() ? runFileSuffix : "example";
        const Replaced fresh{
            workspace_.table().name, pathOf(QUuid::createUuid().toString(QUuid::Id128) + '.' + suffix), {}};
        Replaced& run = replaced_.try_emplace(keeper_.tableKey(), fresh).first->second;
        run.time = QDateTime::currentDateTime();
        write(run.path);
    }
}

std::vector<Autosave::Replaced> Autosave::replaced() const {
    std::vector<Replaced> written;
    for (const auto& [key, run] : replaced_) {
        if (QFile::exists(run.path)) {
            written.push_back(run);
        }
    }
    std::ranges::sort(written,
                      [](const Replaced& one, const Replaced& other) { return one.time > other.time; });
    return written;
}

QStringList Autosave::tablesLeftBehind() const {
    const std::size_t open = keeper_.tableKey();
    QStringList names;
    for (const auto& [key, run] : replaced_) {
        if (key != open && run.path.endsWith(runFileSuffix)) {
            names << run.table;
        }
    }
    names.sort();
    return names;
}

void Autosave::keep() {
    if (writer_.activeThreadCount() > 0) {
        return;
    }
    if (keeper_.hasUnsavedWork() && std::exchange(kept_, workspace_.extent()) != workspace_.extent()) {
        write(pathOf(runFileSuffix));
    } else if (workspace_.hasTrained() && !keeper_.hasUnsavedWork()) {
        QFile::remove(pathOf(runFileSuffix));
    }
}

void Autosave::write(const QString& path) {
    Saving saving = workspace_.saving();
    saving.mostHistoryBytes = 16'000'000;
    writer_.start([this, saving, path, stop = closing_.get_token()] {
        QElapsedTimer clock;
        clock.start();
        QString failure;
        try {
            writeRunFile(saving, path, {stop});
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            failure = error.what();
        }
        QMetaObject::invokeMethod(this, [this, failure, taken = std::chrono::milliseconds(clock.elapsed())] {
            // Training waits for it, so it gets at most a fiftieth of the time.
            timer_.start(failure.isEmpty() ? std::max(usualInterval, 50 * taken) : 10min);
            if (!failure.isEmpty()) {
                emit workspace_.failed("The autosave failed, so save your work yourself. " + failure);
            }
        });
    });
}

QFileInfoList Autosave::orphans() const {
    QFileInfoList found;
    for (const QFileInfo& file : folder_.entryInfoList(QDir::Files, QDir::Time)) {
        QLockFile lock(folder_.filePath(file.baseName() + ".lock"));
        lock.setStaleLockTime(0); // only a process that has gone leaves a stale one
        if (file.suffix() == "lock" || !lock.tryLock()) {
            continue;
        }
        if (file.suffix() == runFileSuffix) {
            found << file;
        } else {
            QFile::remove(file.filePath()); // half written, or an example's
        }
    }
    return found;
}

void Autosave::adopt(const QString& orphan) {
    QFile::remove(pathOf(runFileSuffix));
    QFile::rename(orphan, pathOf(runFileSuffix));
}

} // namespace prunescope::ui
