#pragma once

#include "core/history/archive.h"
#include "core/model/trainer.h"

#include <memory>

namespace prunescope {

/// One of a run's starts, being trained.
class Attempt {
public:
    struct Limit {
        int allowance = 0; ///< the iterations for training, and again for separation
        int lastIteration = 0;
        bool wasHit = false; ///< before separation
    };

    /// The history and the archive hold whatever led up to where the trainer stands.
    Attempt(std::unique_ptr<Trainer> trainer, int maxIterations, History history, Archive archive);

    /// One that was saved.
    Attempt(std::unique_ptr<Trainer> trainer, Limit limit, History history, Archive archive)
        : trainer_(std::move(trainer)), history_(std::move(history)), archive_(std::move(archive)),
          limit_(limit) {}

    /// Never lowers it.
    void raiseLimit(int maxIterations);
    void setBudget(Archive::Budget budget) { archive_.setBudget(budget); }
    void setThreads(int threads) { trainer_->setThreads(threads); }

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
    const Limit& limit() const { return limit_; }

private:
    void note(Record record);

    std::unique_ptr<Trainer> trainer_;
    History history_;
    Archive archive_;
    Limit limit_;
};

} // namespace prunescope
