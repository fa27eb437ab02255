#include "core/methods/nfa/staged_training.h"

#include "core/base/parallel.h"
#include "core/methods/nfa/missed_sources.h"
#include "core/methods/nfa/placing.h"

namespace prunescope::nfa {

StagedTraining::StagedTraining(Observations table, std::vector<Index> sampleRows)
    : table_(std::move(table)), sample_(sampleOf(table_, std::move(sampleRows))) {}

void StagedTraining::setThreads(int threads) {
    if (std::exchange(threads_, threads) != threads) {
        onTable_.reset();
        onSample_.reset();
    }
}

const Sample* StagedTraining::sampleUnder(PosteriorView q) const {
    return sample_ && q.shape().rows == std::ssize(sample_->rows) ? &*sample_ : nullptr;
}

Training& StagedTraining::trainingFor(PosteriorView q) {
    widened_.reset();
    filling_.reset();
    return trainingOn(sampleUnder(q));
}

Training& StagedTraining::trainingOn(const Sample* sample) {
    std::unique_ptr<Training>& training = sample != nullptr ? onSample_ : onTable_;
    if (!training) {
        const Observations& data = sample != nullptr ? sample->data : table_;
        training = std::make_unique<Training>(data, threadsForRows(data.values.rows(), threads_));
    }
    return *training;
}

State StagedTraining::start(Index sources, Index units, Random random, Start kind,
                            const std::stop_token& stop) {
    return trainingOn(sample_ ? &*sample_ : nullptr).start(sources, units, random, kind, stop);
}

State StagedTraining::resume(Posterior q, Progress progress, Random random) {
    Training& training = trainingFor(q.view());
    return training.resume(std::move(q), std::move(progress), random);
}

State StagedTraining::restore(Posterior q, Progress progress, Random random) {
    Training& training = trainingFor(q.view());
    return training.restore(std::move(q), std::move(progress), random);
}

void StagedTraining::step(State& state, const std::stop_token& stop) {
    if (state.phase == Phase::Converged && !hasConverged(state)) {
        Posterior q = copyOf(everyRow(state, stop));
        if (!state.holdsUnitOff) { // a source can be too weak to pay for itself on a sample, and yet do so on
                                   // the whole
            const auto missed =
                missedSources(q.view(), table_, q.layout.shape().sources, judge().tieMargin(), stop);
            q = withSources(std::move(q), missed);
        }
        state = resume(std::move(q), state, state.random);
        ++state.iteration;
    } else {
        trainingFor(state.posterior()).step(state, stop);
    }
}

void StagedTraining::separate(State& state, const std::stop_token& stop) {
    if (sampleUnder(state.posterior()) == nullptr) {
        trainingFor(state.posterior()).separate(state, stop);
        return;
    }
    State whole = resume(copyOf(everyRow(state, stop)), state, state.random);
    trainingOn(nullptr).separate(whole, stop);
    state = std::move(whole);
}

void StagedTraining::edit(State& state, std::optional<Index> heldOff, std::span<const Newcomer> newcomers) {
    trainingFor(state.posterior()).edit(state, heldOff, newcomers);
}

PosteriorView StagedTraining::everyRow(const State& state, const std::stop_token& stop) const {
    const Sample* sample = sampleUnder(state.posterior());
    if (sample == nullptr) {
        return state.posterior();
    }
    const std::scoped_lock lock(mutex_);
    return (widened_ ? *widened_
                     : widened_.emplace(widened(state.posterior(), sample->rows, table_, threads_, stop)))
        .view();
}

const GapFilling& StagedTraining::filling(const State& state, const std::stop_token& stop) const {
    const PosteriorView q = everyRow(state, stop);
    const std::scoped_lock lock(mutex_);
    return filling_ ? *filling_ : filling_.emplace(fillGaps(q, table_, threads_, stop));
}

Posterior StagedTraining::someRows(const State& state, const RowSample& rows,
                                   const std::stop_token& stop) const {
    const Sample* sample = sampleUnder(state.posterior());
    const bool leadsSample = sample != nullptr && rows.size() <= std::ssize(sample->rows) &&
                             std::ranges::equal(rows.list(), std::span(sample->rows).first(rows.size()));
    return leadsSample ? copyOf(state.posterior(), RowSample(rows.size()))
                       : copyOf(everyRow(state, stop), rows);
}

} // namespace prunescope::nfa
