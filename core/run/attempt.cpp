#include "core/run/attempt.h"

namespace prunescope {

Attempt::Attempt(std::unique_ptr<Trainer> trainer, int maxIterations)
    : trainer_(std::move(trainer)), allowance_(maxIterations), lastIteration_(maxIterations) {
    history_.append(trainer_->record());
}

void Attempt::step(const std::stop_token& stop) {
    trainer_->step(stop);
    history_.append(trainer_->record());
}

void Attempt::separate(const std::stop_token& stop) {
    const bool hitLimit = stopReason() == StopReason::IterationLimit;
    trainer_->separate(stop);
    everHitLimit_ = hitLimit;
    lastIteration_ = history_.records().back().iteration + allowance_;
    history_.append(trainer_->record());
}

std::optional<StopReason> Attempt::stopReason() const {
    if (trainer_->converged()) {
        return everHitLimit_ ? StopReason::IterationLimit : StopReason::Converged;
    }
    return history_.records().back().iteration >= lastIteration_ ? std::optional(StopReason::IterationLimit)
                                                                 : std::nullopt;
}

} // namespace prunescope
