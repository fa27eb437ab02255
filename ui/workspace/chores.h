#pragma once

#include "core/base/progress.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <list>
#include <memory>

namespace prunescope::ui {

/// Work that the window should not wait for.
class Chores : public QObject {
    Q_OBJECT

public:
    /// Runs on another thread, and returns what is then to be done on the GUI thread. It may throw.
    using Work = std::function<std::function<void()>(const Progress&)>;

    Chores();

    /// `doing` says what, such as "Saving…". Without it the chore is neither shown nor cancelled.
    void start(const QString& doing, Work work);
    void cancel();
    /// Of the oldest that is shown; empty if there is none.
    QString doing() const { return shown_.empty() ? QString() : shown_.front().doing; }
    /// How far that one has come. It stays 0 in a chore that cannot tell.
    double share() const { return shown_.empty() ? 0 : shown_.front().share->load(); }

    QThreadPool& pool() { return pool_; }

signals:
    void changed();
    void failed(const QString& message);

private:
    struct Shown {
        QString doing;
        std::stop_source stop;
        std::shared_ptr<std::atomic<double>> share;
    };

    std::list<Shown> shown_;
    QThreadPool pool_; ///< last, so that its jobs end before the rest goes: a save is never cut short
};

} // namespace prunescope::ui
