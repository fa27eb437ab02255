#pragma once

#include "ui/workspace/keeper.h"
#include "ui/workspace/kept_run.h"

#include <QDir>
#include <QLockFile>

namespace prunescope::ui {

/// Keeps every unsaved run until the window is closed: the one on show, for after a crash, and each that
/// another has replaced. Their files are in the user's data folder.
class Autosave : public QObject {
    Q_OBJECT

public:
    using Runs = std::vector<std::shared_ptr<KeptRun>>;

    /// Both must outlive it.
    Autosave(Workspace& workspace, Keeper& keeper);
    ~Autosave() override;

    /// What a timer does every few seconds, and less often if it takes long. It also tries again whatever
    /// failed.
    void keep();

    /// The runs that others have replaced, the newest first.
    const Runs& earlier() const { return earlier_; }
    /// Puts one of those on show. It then leaves the list.
    void reopen(const std::shared_ptr<KeptRun>& run);

    /// The runs of windows that never closed, the newest first.
    Runs orphans() const;
    /// Makes them this window's earlier runs, and reopens the first.
    void recover(const Runs& orphans);

private:
    void claimFolder();
    QString newPath(const QString& table);
    void updateCurrent();
    void discardCurrent();
    void setAside();
    void storeAll();
    void noteStored(std::chrono::milliseconds taken, const QString& failure);

    Workspace& workspace_;
    Keeper& keeper_;
    QDir folder_;
    QString name_;
    QLockFile lock_; ///< which tells other windows that this one is alive
    int filesMade_ = 0;
    std::shared_ptr<KeptRun> current_;
    Workspace::Extent currentExtent_;
    Runs earlier_;
    bool isFailing_ = false;
    QTimer timer_;
    std::stop_source closing_;
    QThreadPool writer_; ///< of one thread, so that an older state never follows a newer
};

} // namespace prunescope::ui
