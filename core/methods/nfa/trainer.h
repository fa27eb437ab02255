#pragma once

#include "core/methods/nfa/snapshot.h"
#include "core/methods/nfa/staged_training.h"
#include "core/model/settings.h"
#include "core/model/trainer.h"

#include <functional>

namespace prunescope {

class NfaTrainer : public Trainer {
public:
    /// begin(training) gives the first state.
    NfaTrainer(std::shared_ptr<const NfaData> data, const Settings& settings,
               const std::function<nfa::State(nfa::StagedTraining&)>& begin);

    /// For saving the optimiser's memory, and putting it back. The posterior must stay as it is.
    nfa::State& state() { return state_; }

    void setThreads(int threads) override { training_.setThreads(threads); }
    void step(const std::stop_token& stop) override { training_.step(state_, stop); }
    bool converged() const override { return training_.hasConverged(state_); }
    void separate(const std::stop_token& stop) override { training_.separate(state_, stop); }
    void edit(const Edit& edit) override;
    Estimate measuredCost(const std::stop_token& stop) const override;
    double discount(const std::stop_token& stop) const override;
    Record record() const override;
    std::shared_ptr<const Snapshot> snapshot(const RowSample& rows,
                                             const std::stop_token& stop) const override;
    std::shared_ptr<const Snapshot> checkpoint() const override;
    std::vector<double> reconstruction() const override;
    GapFilling filling(const std::stop_token& stop) const override { return training_.filling(state_, stop); }
    QJsonObject summary() const override;
    ModelJson model(const std::vector<Index>& sourceOrder) const override;

private:
    double trainedShare() const;

    std::uint32_t seed_;
    std::shared_ptr<const NfaData> data_;
    nfa::StagedTraining training_;
    nfa::State state_;
};

/// Its traits, defaults and words.
extern const MethodSpec nfaSpec;

/// The starts that the settings ask for.
std::vector<Origin> nfaOrigins(const Settings& settings);

double nfaAttemptBytes(const Settings& settings, Index rows, Index columns);

/// Nonlinear factor analysis, at its start. The settings must be resolved.
std::unique_ptr<Trainer> makeNfaTrainer(const std::shared_ptr<const Dataset>& data, const Settings& settings,
                                        Origin origin, int threads, const std::stop_token& stop);

} // namespace prunescope
