#pragma once

#include "core/run/history.h"
#include "core/run/settings.h"
#include "core/run/trainer.h"
#include "core/table/dataset.h"

#include <chrono>
#include <memory>

namespace prunescope {

/// One model being trained on one table. The window and the command line both train through it.
class Run {
public:
    /// Throws InputError or Cancelled.
    Run(std::shared_ptr<const Table> table, const Settings& settings, const std::stop_token& stop = {});

    /// One iteration of an unfinished run. A stop request ends the run at the last whole iteration.
    void step(const std::stop_token& stop = {});
    std::optional<StopReason> stopReason() const { return stopReason_; }

    /// With at most `rows` evenly spaced rows.
    Frame frame(Index rows = Frame::shownRows) const;

    const Table& table() const { return *table_; }
    const Settings& settings() const { return settings_; }
    const std::vector<ColumnScale>& scales() const { return scales_; }
    const Trainer& trainer() const { return *trainer_; }
    const History& history() const { return history_; }
    /// Spent on training alone.
    double seconds() const { return spent_.count(); }

private:
    std::shared_ptr<const Table> table_;
    Settings settings_;
    std::vector<ColumnScale> scales_;
    std::unique_ptr<Trainer> trainer_;
    History history_;
    std::optional<StopReason> stopReason_;
    std::chrono::duration<double> spent_{};
};

} // namespace prunescope
