#pragma once

#include "core/base/gap_filling.h"
#include "core/methods/nfa/sample.h"
#include "core/methods/nfa/training.h"

#include <memory>
#include <mutex>

namespace prunescope::nfa {

/// Training on a table of any length. A long one's model settles on a Sample first, and then on every row.
/// How many rows a State has tells which stage it is in.
class StagedTraining {
public:
    /// A table that is short enough to train on whole has no `sampleRows`.
    StagedTraining(Observations table, std::vector<Index> sampleRows);

    /// There is one until this is called.
    void setThreads(int threads);
    int threads() const { return threads_; }

    /// These are as Training's.
    State start(Index sources, Index units, Random random, Start kind, const std::stop_token& stop);
    State resume(Posterior q, Progress progress, Random random);
    State restore(Posterior q, Progress progress, Random random);
    void step(State& state, const std::stop_token& stop);
    void separate(State& state, const std::stop_token& stop);
    void edit(State& state, std::optional<Index> heldOff, std::span<const Newcomer> newcomers);

    bool hasConverged(const State& state) const {
        return state.phase == Phase::Converged && sampleUnder(state.posterior()) == nullptr;
    }
    /// Of posteriors over every row.
    Judge judge() const { return {table_, {}, threads_}; }
    const Observations& table() const { return table_; }
    /// Null if q is not over a sample of this table.
    const Sample* sampleUnder(PosteriorView q) const;

    /// The posterior over every row, which lasts as long as the state stays as it is. From a sample it takes
    /// a while to find, so it is kept until the next iteration. Threads may call this side by side.
    PosteriorView everyRow(const State& state, const std::stop_token& stop = {}) const;
    /// The filling of the table's gaps, which is also kept until the next iteration.
    const GapFilling& filling(const State& state, const std::stop_token& stop) const;
    /// The posterior over these rows. It is quick to find for those that the sample begins with.
    Posterior someRows(const State& state, const RowSample& rows, const std::stop_token& stop) const;

private:
    Training& trainingFor(PosteriorView q);
    Training& trainingOn(const Sample* sample);

    Observations table_;
    std::optional<Sample> sample_;
    int threads_ = 1;
    // These hold buffers as large as their rows, so each is made only when it is needed.
    std::unique_ptr<Training> onTable_;
    std::unique_ptr<Training> onSample_;
    mutable std::mutex mutex_;
    mutable std::optional<Posterior> widened_;
    mutable std::optional<GapFilling> filling_;
};

} // namespace prunescope::nfa
