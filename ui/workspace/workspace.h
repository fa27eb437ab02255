#pragma once

#include "core/examples/examples.h"
#include "core/run/history.h"
#include "core/run/settings.h"
#include "ui/workspace/pace.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <functional>
#include <memory>
#include <stop_token>

namespace prunescope::ui {

class Worker;

/// What is picked in one view is picked in all.
struct Selection {
    std::optional<Index> unit{};
    std::optional<Index> source{}; ///< a SourceEstimate::id
    std::optional<Index> row{};    ///< of the table
};

/// The open table, its run and the selection. Panels read it and send it commands; they never talk to each
/// other.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class State { Ready, Training, Paused, Finished };

    /// Opens on the first example.
    Workspace();
    ~Workspace() override;

    /// These work off the GUI thread, and leave the current run alone until they have succeeded.
    void openFile(const QString& path);
    void openExample(const Example& example);
    void useColumns(const QStringList& names);

    /// Goes on with the run, or starts over if it has finished.
    void train();
    void pause();
    void step();
    void stop();
    void restart();
    void separate();
    /// Writes what `fit` writes, off the GUI thread, into a folder that does not yet hold results.
    void exportTo(const QString& folder);
    void setPace(Pace pace);
    /// A run that has begun keeps its own settings; these then wait for a restart.
    void setSettings(const Settings& settings);
    void select(const Selection& selection);

    const Table& table() const { return *data_.table; }
    /// Empty unless the table is an example.
    const QString& lookFor() const { return data_.lookFor; }
    const Settings& settings() const { return data_.settings; }
    bool settingsAwaitRestart() const { return data_.settings != runSettings_; }
    /// The name of what is being opened, or empty.
    const QString& opening() const { return opening_; }
    State state() const { return state_; }
    bool canSeparate() const;
    bool canExport() const { return state_ == State::Finished && frame_ && frame_->stop && !exporting_; }
    bool isExporting() const { return exporting_; }
    Pace pace() const { return pace_; }
    const Selection& selection() const { return selection_; }
    /// Null until the run has found its start. The history ends at this frame.
    const Frame* frame() const { return frame_.get(); }
    const History& history() const { return history_; }

signals:
    void tableChanged();
    void settingsChanged();
    void stateChanged();
    /// The frame or the selection.
    void viewChanged();
    void failed(const QString& message);
    void exported(const QString& folder);

private:
    struct Data {
        std::shared_ptr<const Table> table;
        Settings settings;
        QString lookFor{};
    };

    static Data dataOf(Table table, const Settings& settings, const QString& lookFor);
    static Data dataOf(const Example& example);
    void open(const QString& name, const std::function<Data(const std::stop_token&)>& load);
    void startOver();
    void setState(State state);
    void collectMail();

    Data data_;
    Settings runSettings_;
    State state_ = State::Ready;
    Pace pace_ = Pace::Watch;
    Selection selection_;
    std::shared_ptr<const Frame> frame_;
    History history_;

    bool exporting_ = false;
    QString opening_;
    std::stop_source stopOpening_;
    std::unique_ptr<Worker> worker_;
    QTimer poll_;
    QThreadPool chores_; ///< last, so that its jobs end before the rest goes
};

} // namespace prunescope::ui
