#pragma once

#include "core/history/fork.h"
#include "core/run/attempt.h"
#include "core/run/holdout.h"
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

    /// Throws InputError or Cancelled. It can be rewound if it is given an Archive's budget.
    Run(std::shared_ptr<const Table> table, const Settings& settings, const std::stop_token& stop = {},
        Index budget = 0);
    /// A try, with its parent's table and settings. Once it has ended, its control is trained out of sight.
    Run(std::shared_ptr<const Table> table, const Settings& settings, Fork fork);

    /// A run that was stopped comes back ready to go on, exactly as it would have.
    static Run read(std::shared_ptr<const Table> table, Fields& fields);
    void write(Fields& fields, std::optional<Index> mostBytes) const;

    /// Goes on under these settings. Throws InputError unless the result will be that of a run which had them
    /// from the start.
    void adopt(const Settings& settings);
    /// The Archive's, from now on.
    void setBudget(Index budget);

    /// Takes each attempt under way forward by one iteration, and by more until `slice` has passed. The
    /// slices never change the result. A stop request ends the run at the last whole iteration.
    void step(const std::stop_token& stop = {}, Duration slice = {});
    void finish(const std::stop_token& stop = {});
    std::optional<StopReason> stopReason() const { return stopReason_; }

    /// Goes on, as if the settings had asked for separation from the start.
    void separate();

    /// With at most `rows` evenly spaced rows.
    Frame frame(Index rows = Frame::shownRows, const std::stop_token& stop = {}) const;
    /// The same with the sources numbered as at the end, which is how every file has them.
    Frame frameForFiles(Index rows, const std::stop_token& stop = {}) const;
    /// Of the table's own gaps.
    GapFilling filling(const std::stop_token& stop = {}) const;
    /// Nothing unless the settings hold cells out.
    std::optional<HoldoutScore> holdoutScore(const std::stop_token& stop = {}) const;

    /// The attempt on show: the earliest that is under way, and at last the best.
    Index shownAttempt() const { return shown_; }
    const Trainer& trainer() const { return attempts_.at(shown_).trainer(); }
    const History& history() const { return attempts_.at(shown_).history(); }
    const Archive& archive() const { return attempts_.at(shown_).archive(); }
    /// Empty when there is only one attempt.
    const Outcomes& outcomes() const { return outcomes_; }
    const std::vector<Origin>& origins() const { return origins_; }

    /// For a try: "hold unit 7 off, from iteration 310".
    QString tryText() const;
    const std::optional<Departure>& departure() const { return departure_; }
    bool awaitsControl() const { return control_ && attempts_.at(shown_).stopReason(); }

    const Table& table() const { return *table_; }
    const std::shared_ptr<const Table>& sharedTable() const { return table_; }
    const Settings& settings() const { return settings_; }
    const Dataset& data() const { return data_; }
    const std::vector<ColumnScale>& scales() const { return data_.columns; }
    /// Spent on training alone.
    double seconds() const { return spent_.count(); }

private:
    /// With no attempt yet.
    struct Blank {};
    Run(std::shared_ptr<const Table> table, const Settings& settings, Blank blank,
        const std::stop_token& stop);

    void describe(Fields& fields, std::optional<Index> mostBytes);
    void shareThreads();
    void advanceControl(Attempt& control, const std::stop_token& stop, Duration slice);
    Attempt begin(Index attempt, const std::stop_token& stop) const;
    void advanceAttempts(const std::stop_token& stop, Duration slice);
    GapFilling fillingBy(const Trainer& trainer, const std::stop_token& stop) const;
    bool isDecided() const;
    void conclude();

    std::shared_ptr<const Table> table_;
    Settings settings_;
    Dataset data_;
    Holdout holdout_{data_, settings_.holdout};
    std::vector<Origin> origins_;
    int threadsEach_ = 1;
    int atOnce_ = 1;
    Index budgetEach_ = 0;

    std::map<Index, Attempt> attempts_; ///< those under way, and the best finished one
    std::vector<Index> underWay_;
    Index begun_ = 0;
    Index shown_ = 0;
    Outcomes outcomes_;
    std::optional<Departure> departure_;
    std::optional<Attempt> control_; ///< until it has been compared
    std::optional<Comparison> comparison_;
    bool separated_ = false;
    std::optional<StopReason> stopReason_;
    /// So its sources keep the numbers that they were seen with, until it goes on.
    bool wasSavedStopped_ = false;
    Duration spent_{};
};

} // namespace prunescope
