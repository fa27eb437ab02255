#pragma once

#include "core/history/archive.h"
#include "core/model/trainer.h"

#include <memory>

namespace prunescope {

/// One of a run's starts, being trained.
class Attempt {
public:
    /// The history and the archive hold whatever led up to where the trainer stands.
    Attempt(std::unique_ptr<Trainer> trainer, int maxIterations, History history, Archive archive);

    /// To read a saved one into.
    explicit Attempt(std::unique_ptr<Trainer> blank) : trainer_(std::move(blank)) {}
    void describe(Fields& fields, std::optional<Index> mostBytes);

    /// Never lowers it.
    void raiseLimit(int maxIterations);
    void setBudget(Index budget) { archive_.setBudget(budget); }

    /// One iteration, wholly or (throwing Cancelled) not at all.
    void step(const std::stop_token& stop);
    /// One iteration that is the user's change.
    void edit(const Edit& edit);
    /// Takes up a finished attempt again to separate its sources, with a new allowance of iterations.
    void separate(const std::stop_token& stop);

    std::optional<StopReason> stopReason() const;
    const Trainer& trainer() const { return *trainer_; }
    const History& history() const { return history_; }
    const Archive& archive() const { return archive_; }

private:
    void note(Record record);

    std::unique_ptr<Trainer> trainer_;
    History history_;
    Archive archive_;
    int allowance_ = 0;
    int lastIteration_ = 0;
    bool everHitLimit_ = false;
};

} // namespace prunescope
