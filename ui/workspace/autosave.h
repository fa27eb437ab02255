#pragma once

#include "ui/workspace/keeper.h"

#include <QDateTime>
#include <QDir>
#include <QLockFile>

#include <map>

namespace prunescope::ui {

/// Keeps unsaved work in the user's data folder: the run on show, for after a crash, and for each table the
/// last run that another has replaced. They go when the window is closed.
class Autosave : public QObject {
    Q_OBJECT

public:
    /// Both must outlive it.
    Autosave(Workspace& workspace, const Keeper& keeper);
    ~Autosave() override;

    /// What a timer does every few seconds, and less often if it takes long.
    void keep();

    /// The autosaves of windows that never closed, the newest first.
    QFileInfoList orphans() const;
    /// Makes one this window's own, so that it stays until the next autosave takes its place.
    void adopt(const QString& orphan);

    struct Replaced {
        QString table; ///< its name
        QString path;
        QDateTime time;
    };

    /// Those replaced runs whose files have been written, the newest first.
    std::vector<Replaced> replaced() const;
    /// The user's own tables among them, other than the open one.
    QStringList tablesLeftBehind() const;

private:
    QString pathOf(const QString& suffix) const { return folder_.filePath(name_ + '.' + suffix); }
    void keepReplaced();
    void write(const QString& path);

    Workspace& workspace_;
    const Keeper& keeper_;
    QDir folder_;
    QString name_;
    QLockFile lock_;                           ///< which tells other windows that this one is alive
    std::map<std::size_t, Replaced> replaced_; ///< by Keeper::tableKey
    Workspace::Extent kept_;
    QTimer timer_;
    std::stop_source closing_;
    QThreadPool writer_; ///< of one thread, so that an older state never follows a newer
};

} // namespace prunescope::ui
