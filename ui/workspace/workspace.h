#pragma once

#include "core/examples/examples.h"
#include "ui/workspace/branch.h"
#include "ui/workspace/chores.h"
#include "ui/workspace/comparisons.h"
#include "ui/workspace/importer.h"

#include <QObject>
#include <QTimer>

#include <memory>

namespace prunescope::ui {

/// What the two variance plots show.
struct VarianceView {
    Part part = Part::Unit;
    bool withHyperprior = false;
};

/// The open table, its run and that run's tries, and the selection. Panels read it and send it commands; they
/// never talk to each other.
class Workspace : public QObject {
    Q_OBJECT

public:
    using State = Branch::State;

    /// Each keeps a trainer and an Archive.
    static constexpr Index mostTries = 8;

    /// Opens on the first example.
    Workspace();
    ~Workspace() override;

    /// Its table must be one that can be trained on. Other choices for the open table keep the settings.
    void open(const Import& import);
    void open(const MadeExample& example);
    void reopen(RunFile file);

    /// Goes on with the run, or starts over if it has finished.
    void train();
    void pause();
    void step();
    void stop();
    void restart();
    /// A new run that waits at its start.
    void startOver();
    void toggleTraining() { state() == State::Training ? pause() : train(); }
    void separate();

    void setPace(Pace pace);
    /// A run that has begun keeps its own settings; these then wait for a restart.
    void setSettings(const Settings& settings);
    void select(const Selection& selection);
    /// Selects it or, if it is selected already and off, rewinds to it.
    void pickUnit(Index unit);
    void showPage(int page);
    /// Makes every view again.
    void redraw() { announceView(); }
    void setVarianceView(VarianceView view);
    void setMapColour(MapColour colour) { mapColour_ = colour; }

    /// In rising order.
    void markRows(std::vector<Index> rows);
    /// It works off the GUI thread.
    void leaveOutMarkedRows();

    /// Training, if it is under way, goes on out of sight.
    void rewind(int iteration);
    /// To where the selected unit went off, and from there to its last healthy moment.
    void rewindToUnit();
    void goLive();
    void setReplaying(bool replaying);

    /// Makes the change at the moment on show, and trains on in a new branch.
    void tryEdit(const Edit& edit);
    /// The branch that leaves the view is paused.
    void showBranch(Index place);
    /// The try on show.
    void discardTry();

    const Table& table() const { return *data_.import.table; }
    const Import& import() const { return data_.import; }
    Chores& chores() { return chores_; }
    /// Everything, to be written on another thread.
    Saving saving() const;
    /// It changes whenever there is something new to save.
    using Extent = std::vector<Branch::Extent>;
    Extent extent() const;
    bool hasTrained() const;
    int page() const { return page_; }
    /// Empty unless the table is an example.
    const QString& lookFor() const { return data_.lookFor; }
    const Settings& settings() const { return data_.settings; }
    bool settingsAwaitRestart() const { return data_.settings != branches_.front()->settings(); }
    Pace pace() const { return pace_; }
    /// That of the run on show, which the settings may have left behind.
    const MethodSpec& method() const { return specOf(branch().settings().method); }
    /// Calls `show` now and whenever that may have changed, for as long as `owner` lasts.
    void followMethod(const QObject* owner, const std::function<void(const MethodSpec&)>& show) const;
    /// Without a unit that has yet to be added at the moment on show. A code is picked along with its unit.
    Selection selection() const;
    VarianceView varianceView() const { return method().isBayesian ? varianceView_ : VarianceView(); }
    /// Nothing until the user has chosen.
    const std::optional<MapColour>& mapColour() const { return mapColour_; }
    const std::vector<Index>& markedRows() const { return markedRows_; }
    Comparisons& comparisons() { return comparisons_; }

    /// The original run, and then its tries.
    const std::vector<std::unique_ptr<Branch>>& branches() const { return branches_; }
    Index shownBranch() const { return shown_; }
    const Branch& branch() const { return *branches_[shown_]; }
    State state() const { return branch().state(); }
    /// The moment on show. It is null until the run has found its start.
    const Frame* frame() const { return branch().frame(); }
    Past past() const { return branch().past(); }
    /// Of the selected unit; null if there is none.
    const UnitStudy* study() const;
    /// Of that unit's incoming weights at the moment on show, the one that was largest when it last did work.
    std::optional<Estimate> followedWeight() const;

signals:
    void tableChanged();
    void settingsChanged();
    void stateChanged();
    /// The frame or the selection.
    void viewChanged();
    /// The newest frame, the branch or the replay, whether or not the view has changed.
    void historyChanged();
    void tryBegan();
    void failed(const QString& message);
    void noticed(const QString& message);
    void pageChanged();
    /// Before and after the runs make way for others.
    void startingOver();
    void startedOver();

private:
    struct Data {
        Import import;
        Settings settings;
        QString lookFor{};
        bool isFromFile = false;
        mutable std::optional<std::size_t> key{}; ///< kept, since it takes a pass over every cell
    };

    static Data dataOf(const MadeExample& example);
    /// With the runs, if there are any, in place of a new one.
    void adopt(Data data, std::vector<Run> runs = {}, const SavedView& view = {});
    /// It tells the open table from others, even of the same name.
    std::size_t tableKey() const;
    /// A saved run may be too large for this machine to do more than show. If so, this says why.
    bool mayTrain(const Settings& settings);
    void abandonAll();
    Branch& current() { return *branches_[shown_]; }
    void abandon(Index place);
    void announceView();
    void announceAll();
    void collectMail();

    Data data_;
    std::vector<std::unique_ptr<Branch>> branches_;
    Index shown_ = 0;
    int triesMade_ = 0;
    int page_ = 0;
    Pace pace_ = Pace::Watch;
    Selection selection_;
    std::vector<Index> markedRows_;
    std::unique_ptr<Importer> withoutMarkedRows_; ///< while that table is being made
    Comparisons comparisons_;
    VarianceView varianceView_;
    std::optional<MapColour> mapColour_;
    mutable std::optional<UnitStudy> study_; ///< made when it is first asked for

    QTimer poll_;
    Chores chores_; ///< last, so that its jobs end before the rest goes
};

} // namespace prunescope::ui
