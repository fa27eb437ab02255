#include "ui/workspace/autosave.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"

#include <QElapsedTimer>
#include <QStandardPaths>
#include <QUuid>

namespace prunescope::ui {
namespace {

constexpr std::chrono::milliseconds usualInterval = std::chrono::seconds(10);

QString answerOf(const Frame& frame, const Settings& settings) {
    return QString("seed %1 · ").arg(settings.seed) +
           (frame.stop == StopReason::Converged ? inUseText(frame.record)
                                                : "at iteration " + fixedText(frame.record.iteration));
}

} // namespace

Autosave::Autosave(Workspace& workspace, Keeper& keeper)
    : workspace_(workspace), keeper_(keeper),
      folder_(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/autosave"),
      name_(QUuid::createUuid().toString(QUuid::Id128)), lock_(folder_.filePath(name_ + ".lock")) {
    claimFolder();
    writer_.setMaxThreadCount(1);
    connect(&timer_, &QTimer::timeout, this, &Autosave::keep);
    connect(&workspace, &Workspace::startingOver, this, &Autosave::setAside);
    timer_.start(usualInterval);
}

Autosave::~Autosave() {
    closing_.request_stop();
    discardCurrent();
    writer_.waitForDone();
    for (const auto& run : earlier_) {
        QFile::remove(run->path());
    }
}

void Autosave::claimFolder() {
    if (!lock_.isLocked()) {
        folder_.mkpath(".");
        // It holds the user's data.
        QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        lock_.tryLock();
    }
}

/// It is WINDOW.NUMBER.TABLE.prunescope, so that a run can be offered without being read.
QString Autosave::newPath(const QString& table) {
    constexpr Index longestName = 60; // which leaves the file's name within 255 bytes
    return folder_.filePath(QStringList{name_, QString::number(++filesMade_),
                                        table.left(longestName).replace('/', '_'), runFileSuffix}
                                .join('.'));
}

void Autosave::updateCurrent() {
    if (!keeper_.hasUnsavedWork()) {
        discardCurrent();
        return;
    }
    // A run that has yet to send its first frame has nothing new in it.
    const Frame* newest = workspace_.branches().front()->newest();
    if (newest != nullptr && std::exchange(currentExtent_, workspace_.extent()) != workspace_.extent()) {
        const QString& table = workspace_.table().name;
        current_ = std::make_shared<KeptRun>(
            KeptRun::Label{table, answerOf(*newest, workspace_.branches().front()->settings()),
                           QDateTime::currentDateTime(), !workspace_.lookFor().isEmpty()},
            current_ ? current_->path() : newPath(table), workspace_.saving());
    }
}

void Autosave::discardCurrent() {
    if (current_) {
        writer_.start([path = std::exchange(current_, {})->path()] { QFile::remove(path); });
    }
}

void Autosave::keep() {
    if (writer_.activeThreadCount() == 0) {
        updateCurrent();
        storeAll();
    }
}

void Autosave::setAside() {
    currentExtent_.clear(); // the view may have changed
    updateCurrent();
    if (current_) {
        earlier_.insert(earlier_.begin(), std::exchange(current_, {}));
        storeAll();
    }
}

void Autosave::storeAll() {
    Runs runs = earlier_;
    if (current_) {
        runs.push_back(current_);
    }
    claimFolder(); // in case the disk was full before
    writer_.start([this, runs, stop = closing_.get_token()] {
        QElapsedTimer clock;
        clock.start();
        QString failure;
        for (const auto& run : runs) {
            try {
                run->store(stop);
            } catch (const Cancelled&) {
                return;
            } catch (const std::exception& error) {
                failure = error.what();
            }
        }
        QMetaObject::invokeMethod(this, [this, failure, taken = std::chrono::milliseconds(clock.elapsed())] {
            noteStored(taken, failure);
        });
    });
}

void Autosave::noteStored(std::chrono::milliseconds taken, const QString& failure) {
    timer_.start(
        std::max(usualInterval, 50 * taken)); // training waits for it, so it gets a fiftieth of the time
    if (!std::exchange(isFailing_, !failure.isEmpty()) && isFailing_) {
        emit workspace_.failed(
            "The autosave failed, and will be tried again. Until then, a crash would lose unsaved runs. " +
            failure);
    }
}

void Autosave::reopen(const std::shared_ptr<KeptRun>& run) {
    keeper_.recover(
        run->label().table, [run](const Progress& progress) { return run->read(progress); },
        [this, run] {
            std::erase(earlier_, run);
            current_ = run;
            currentExtent_ = workspace_.extent();
        });
}

Autosave::Runs Autosave::orphans() const {
    Runs found;
    for (const QFileInfo& file : folder_.entryInfoList(QDir::Files, QDir::Time)) {
        QLockFile lock(folder_.filePath(file.baseName() + ".lock"));
        lock.setStaleLockTime(0); // only a process that has gone leaves a stale one
        if (file.suffix() == "lock" || (!lock.tryLock() && lock.error() == QLockFile::LockFailedError)) {
            continue;
        }
        if (file.suffix() == runFileSuffix) {
            const QString table = file.fileName().section('.', 2, -2);
            found.push_back(std::make_shared<KeptRun>(
                KeptRun::Label{table.isEmpty() ? "a table" : table, {}, file.lastModified()},
                file.filePath()));
        } else {
            QFile::remove(file.filePath()); // half written
        }
    }
    return found;
}

void Autosave::recover(const Runs& orphans) {
    const auto first = std::ssize(earlier_);
    for (const auto& orphan : orphans) {
        // Another window may have taken it since it was offered.
        if (const QString path = newPath(orphan->label().table); QFile::rename(orphan->path(), path)) {
            earlier_.push_back(std::make_shared<KeptRun>(orphan->label(), path));
        }
    }
    if (first < std::ssize(earlier_)) {
        reopen(earlier_[first]);
    }
}

} // namespace prunescope::ui
