#pragma once

#include "core/run/history.h"
#include "core/run/trainer.h"

#include <memory>

namespace prunescope {

/// One of a run's starts, being trained.
class Attempt {
public:
    Attempt(std::unique_ptr<Trainer> trainer, int maxIterations);

    /// One iteration, wholly or (throwing Cancelled) not at all.
    void step(const std::stop_token& stop);
    /// Takes up a finished attempt again to separate its sources, with a new allowance of iterations.
    void separate(const std::stop_token& stop);

    std::optional<StopReason> stopReason() const;
    const Trainer& trainer() const { return *trainer_; }
    const History& history() const { return history_; }

private:
    std::unique_ptr<Trainer> trainer_;
    History history_;
    int allowance_;
    int lastIteration_;
    bool everHitLimit_ = false;
};

} // namespace prunescope
