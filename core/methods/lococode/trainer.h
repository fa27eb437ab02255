#pragma once

#include "core/methods/lococode/snapshot.h"
#include "core/model/settings.h"
#include "core/model/trainer.h"

namespace prunescope {

class LococodeTrainer : public Trainer {
public:
    LococodeTrainer(std::shared_ptr<const LococodeData> data, const Settings& settings, lococode::State state)
        : seed_(settings.seed), data_(std::move(data)), state_(std::move(state)) {}

    /// For saving the optimiser's memory, and putting it back.
    lococode::State& state() { return state_; }

    void step(const std::stop_token& stop) override { lococode::step(state_, data_->cells, stop); }
    bool converged() const override { return state_.turn == lococode::turns; }
    void edit(const Edit& edit) override;
    Estimate measuredCost(const std::stop_token& stop) const override;
    Record record() const override;
    std::shared_ptr<const Snapshot> snapshot(const RowSample& rows,
                                             const std::stop_token& stop) const override;
    std::shared_ptr<const Snapshot> checkpoint() const override { return snapshot(everyRow(), {}); }
    std::vector<double> reconstruction() const override;
    GapFilling filling(const std::stop_token& stop) const override;
    QJsonObject summary() const override;
    ModelJson model(const std::vector<Index>& sourceOrder) const override;

private:
    RowSample everyRow() const { return RowSample(data_->cells.rows()); }

    std::uint32_t seed_;
    std::shared_ptr<const LococodeData> data_;
    lococode::State state_;
};

/// Its traits, defaults and words.
extern const MethodSpec lococodeSpec;

std::vector<Origin> lococodeOrigins(const Settings& settings);

double lococodeAttemptBytes(const Settings& settings, Index rows, Index columns);

std::unique_ptr<Trainer> makeLococodeTrainer(const std::shared_ptr<const Dataset>& data,
                                             const Settings& settings, Origin origin, int threads,
                                             const std::stop_token& stop);

} // namespace prunescope
