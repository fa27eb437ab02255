#pragma once

#include "core/history/fork.h"
#include "core/run/attempt.h"
#include "core/run/outcomes.h"
#include "core/run/settings.h"
#include "core/table/dataset.h"

#include <chrono>
#include <map>
#include <memory>

namespace prunescope {

/// One model trained on one table, from one start or the best of several. The window and the command line
/// both train through it.
class Run {
public:
    using Duration = std::chrono::duration<double>;

    /// Long enough that attempts on different threads seldom wait for each other.
    static constexpr Duration fullSpeedSlice = std::chrono::milliseconds(10);

    /// All that a run knows, apart from its table and its attempts.
    struct State {
        Settings settings;
        std::shared_ptr<const Dataset> data{};
        std::vector<Origin> origins{};
        std::optional<Departure> departure{}; ///< if it is a try
        std::vector<Index> underWay{};
        Index begun = 0;
        Index shown = 0;
        Outcomes outcomes{0};
        std::optional<Comparison> comparison{};
        bool separated = false;
        bool wasStopped = false; ///< and has not gone on since
        Duration spent{};
    };

    /// Throws InputError or Cancelled. It can be rewound if it is given a budget.
    Run(std::shared_ptr<const Table> table, const Settings& settings, const std::stop_token& stop = {},
        Archive::Budget budget = {});
    /// A try, with its parent's table and settings. Once it has ended, its control is trained out of sight.
    Run(std::shared_ptr<const Table> table, const Settings& settings, Fork fork);
    /// One that was saved. If it was stopped, it is ready to go on. The memory that training needs is not
    /// checked.
    Run(std::shared_ptr<const Table> table, State state, std::map<Index, Attempt> attempts,
        std::optional<Attempt> control);

    /// Goes on under these settings. Throws InputError unless the result will be that of a run which had them
    /// from the start.
    void adopt(const Settings& settings);
    /// The Archive's from now on, as far as the machine's memory allows.
    void setBudget(Archive::Budget budget);

    /// Takes each attempt under way forward by one iteration, and by more until `slice` has passed. The
    /// slices never change the result. A stop request ends the run at the last whole iteration.
    void step(const std::stop_token& stop = {}, Duration slice = {});
    void finish(const std::stop_token& stop = {});
    std::optional<StopReason> stopReason() const { return stopReason_; }

    /// Goes on, as if the settings had asked for separation from the start.
    void separate();

    /// With the dataset's shown rows.
    Frame frame() const { return frame(data().shown); }
    Frame frame(const RowSample& rows, const std::stop_token& stop = {}) const;
    /// The same with the sources numbered as at the end, which is how every file has them.
    Frame frameForFiles(const RowSample& rows, const std::stop_token& stop = {}) const;
    RowSample everyRow() const { return RowSample(data().rows); }
    /// Of the table's own gaps.
    GapFilling filling(const std::stop_token& stop = {}) const;
    /// The shown attempt's, of the cells that are held out.
    GapFilling heldOutFilling(const std::stop_token& stop = {}) const;

    /// The attempt on show: the earliest that is under way, and at last the best.
    Index shownAttempt() const { return state_.shown; }
    const Trainer& trainer() const { return attempts_.at(state_.shown).trainer(); }
    const History& history() const { return attempts_.at(state_.shown).history(); }
    const Archive& archive() const { return attempts_.at(state_.shown).archive(); }
    /// Empty when there is only one attempt.
    const Outcomes& outcomes() const { return state_.outcomes; }
    const std::vector<Origin>& origins() const { return state_.origins; }

    /// For a try: "hold unit 7 off, from iteration 310".
    QString tryText() const;
    const std::optional<Departure>& departure() const { return state_.departure; }
    bool awaitsControl() const { return control_ && attempts_.at(state_.shown).stopReason(); }

    const Table& table() const { return *table_; }
    const std::shared_ptr<const Table>& sharedTable() const { return table_; }
    const Settings& settings() const { return state_.settings; }
    const Dataset& data() const { return *state_.data; }
    const std::vector<ColumnScale>& scales() const { return data().columns; }
    /// Spent on training alone.
    double seconds() const { return state_.spent.count(); }

    // These are what is saved.
    const State& state() const { return state_; }
    const std::map<Index, Attempt>& attempts() const { return attempts_; }
    const std::optional<Attempt>& control() const { return control_; }

private:
    void shareThreads();
    void advanceControl(Attempt& control, const std::stop_token& stop, Duration slice);
    Attempt begin(Index attempt, const std::stop_token& stop) const;
    void advanceAttempts(const std::stop_token& stop, Duration slice);
    GapFilling fillingBy(const Trainer& trainer, const std::stop_token& stop) const;
    bool isDecided() const;
    void conclude();

    std::shared_ptr<const Table> table_;
    State state_;
    std::map<Index, Attempt> attempts_; ///< those under way, and the best finished one
    std::optional<Attempt> control_;    ///< until it has been compared
    std::optional<StopReason> stopReason_;
    int threadsEach_ = 1;
    int atOnce_ = 1;
    Archive::Budget budgetEach_;
};

} // namespace prunescope
