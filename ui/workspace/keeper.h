#pragma once

#include "core/analyse/application.h"
#include "ui/workspace/workspace.h"

#include <QPointer>

namespace prunescope::ui {

/// Takes the workspace to files and back, off the GUI thread. News and failures go out through the workspace.
class Keeper : public QObject {
    Q_OBJECT

public:
    /// The workspace must outlive it.
    explicit Keeper(Workspace& workspace);

    /// A recovered run has no file of its own, and so stays unsaved. `then` follows only if all went well.
    void open(const QString& path, bool isRecovered = false, const std::function<void()>& then = {});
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
    /// It tells the open table from others, even of the same name.
    std::size_t tableKey() const;

signals:
    void changed();
    /// A run on the table with this key has been saved.
    void saved(std::size_t table);
    void wrote();
    void applied(const std::shared_ptr<const prunescope::Application>& application);

private:
    /// Runs `then` on the GUI thread, unless this has gone by then. It may be called on any thread.
    static std::function<void()> whileAlive(const QPointer<Keeper>& self, std::function<void()> then);
    /// What follows a save of the workspace as it is now.
    std::function<void()> markingSaved(const QString& news, const std::function<void()>& then = {});

    Workspace& workspace_;
    QString path_;
    Workspace::Extent saved_;
    mutable std::optional<std::size_t> tableKey_; ///< kept, since it takes a pass over every cell
};

} // namespace prunescope::ui
