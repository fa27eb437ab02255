#pragma once

#include "core/analyse/application.h"
#include "ui/workspace/workspace.h"

#include <QDateTime>
#include <QPointer>

namespace prunescope::ui {

/// Takes the workspace to files and back, off the GUI thread. News and failures go out through the workspace.
class Keeper : public QObject {
    Q_OBJECT

public:
    using Reader = std::function<RunFile(const Progress&)>;

    /// The workspace must outlive it.
    explicit Keeper(Workspace& workspace);

    void open(const QString& path);
    /// Such a run has no file of its own, and so stays unsaved. `then` follows only if all went well.
    void recover(const QString& name, const Reader& read, const std::function<void()>& then);
    void save(const QString& path, const std::function<void()>& then = {});

    /// Writes what `fit` writes, into a folder that does not yet hold results.
    void exportTo(const QString& folder);
    void exportMarkedRows(const QString& path);

    /// Uses the run on show, at its newest iteration, on the table in this file.
    void apply(const QString& path);
    void exportApplication(const std::shared_ptr<const Application>& applied, const QString& folder);

    /// Calls the writer, and says that `path` is saved when it is done.
    void write(const QString& path, const std::function<void(const Progress&)>& writer);
    /// Whether a file may be written there. If it would replace the open table, that is reported.
    bool mayWrite(const QString& path);

    /// Empty until the run has been saved or opened.
    const QString& path() const { return path_; }
    /// For a file that is to be written about the run, without a suffix.
    QString suggestedName() const;
    bool hasUnsavedWork() const;
    /// Whether something else has written to the run's file since it was opened or saved.
    bool hasFileChanged() const;

signals:
    void changed();
    void wrote();
    void applied(const std::shared_ptr<const prunescope::Application>& application);

private:
    /// It tells one state of a file from another.
    struct Stamp {
        QDateTime modified;
        QByteArray tail; ///< which in a saved run is its length and its checksum

        bool operator==(const Stamp&) const = default;
    };

    static Stamp stampOf(const QString& path);
    /// Runs `then` on the GUI thread, unless this has gone by then. It may be called on any thread.
    static std::function<void()> whileAlive(const QPointer<Keeper>& self, std::function<void()> then);
    /// What follows a save of the workspace as it is now.
    std::function<void()> markingSaved(const QString& news, const std::function<void()>& then = {});

    Workspace& workspace_;
    Workspace::Extent saved_;
    QString path_;
    Stamp stamp_; ///< of that file, when it was opened or saved
};

} // namespace prunescope::ui
