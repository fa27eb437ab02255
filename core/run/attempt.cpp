#include "core/run/attempt.h"

namespace prunescope {

Attempt::Attempt(std::unique_ptr<Trainer> trainer, int maxIterations, History history, Archive archive)
    : trainer_(std::move(trainer)), history_(std::move(history)), archive_(std::move(archive)),
      limit_{maxIterations} {
    if (history_.records().empty()) {
        note(trainer_->record());
    }
    limit_.lastIteration = history_.records().back().iteration + limit_.allowance;
}

void Attempt::raiseLimit(int maxIterations) {
    const int more = std::max(0, maxIterations - limit_.allowance);
    limit_.allowance += more;
    limit_.lastIteration += more;
}

void Attempt::note(Record record) {
    history_.append(std::move(record));
    archive_.keep(*trainer_, history_);
}

void Attempt::step(const std::stop_token& stop) {
    trainer_->step(stop);
    note(trainer_->record());
}

void Attempt::edit(const Edit& edit) {
    trainer_->edit(edit);
    Record record = trainer_->record();
    record.isEdit = true;
    note(std::move(record));
}

void Attempt::separate(const std::stop_token& stop) {
    const bool hitLimit = stopReason() == StopReason::IterationLimit;
    trainer_->separate(stop);
    limit_.wasHit = hitLimit;
    limit_.lastIteration = history_.records().back().iteration + limit_.allowance;
    note(trainer_->record());
}

std::optional<StopReason> Attempt::stopReason() const {
    if (trainer_->converged()) {
        return limit_.wasHit ? StopReason::IterationLimit : StopReason::Converged;
    }
    return history_.records().back().iteration >= limit_.lastIteration
               ? std::optional(StopReason::IterationLimit)
               : std::nullopt;
}

} // namespace prunescope
