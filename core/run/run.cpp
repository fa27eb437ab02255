#include "core/run/run.h"

#include "core/base/cancel.h"
#include "core/run/nfa_trainer.h"

#include <algorithm>

namespace prunescope {

using Clock = std::chrono::steady_clock;

Run::Run(std::shared_ptr<const Table> table, const Settings& settings, const std::stop_token& stop)
    : table_(std::move(table)), settings_(resolve(settings, *table_)) {
    const Dataset data = prepareDataset(*table_, settings_.standardise, stop);
    const auto began = Clock::now();
    scales_ = data.columns;
    trainer_ = makeNfaTrainer(data, settings_, stop);
    history_.append(trainer_->record());
    spent_ = Clock::now() - began;
}

void Run::step(const std::stop_token& stop) {
    const auto began = Clock::now();
    try {
        throwIfCancelled(stop);
        trainer_->step(stop);
        history_.append(trainer_->record());
        if (trainer_->converged()) {
            stopReason_ = StopReason::Converged;
        } else if (history_.records().back().iteration >= settings_.maxIterations) {
            stopReason_ = StopReason::IterationLimit;
        }
    } catch (const Cancelled&) {
        stopReason_ = StopReason::Interrupted;
    }
    spent_ += Clock::now() - began;
}

Frame Run::frame(Index rows) const {
    Frame frame = trainer_->frame(piecesOf(table_->rows, rows));
    frame.stop = stopReason_;
    if (stopReason_) {
        // Unused sources keep their order, since their relevance is only noise.
        std::ranges::stable_sort(frame.sources, std::greater{}, [](const SourceEstimate& source) {
            return source.inUse ? source.relevance : -1;
        });
    }
    return frame;
}

} // namespace prunescope
