#pragma once

#include "core/methods/lococode/training.h"
#include "core/model/snapshot.h"

namespace prunescope {

/// The table, which a snapshot needs because its codes are computed when they are asked for.
struct LococodeData {
    std::shared_ptr<const Dataset> dataset;
    lococode::Cells cells;
    std::vector<double> variances;

    explicit LococodeData(std::shared_ptr<const Dataset> data);
};

class LococodeSnapshot : public Snapshot {
public:
    LococodeSnapshot(lococode::Progress progress, RowSample rows, std::shared_ptr<const LococodeData> data)
        : progress_(std::move(progress)), rows_(std::move(rows)), data_(std::move(data)) {}

    const lococode::Progress& progress() const { return progress_; }

    Index bytes() const override;
    const std::shared_ptr<const Dataset>& data() const override { return data_->dataset; }
    Frame frame(const Record& record) const override;
    std::vector<Wiring> wiring() const override;
    std::vector<double> columnBiases() const override;
    std::vector<Activity> activity(std::span<const Index> units) const override;
    std::vector<Price> prices() const override;
    std::unique_ptr<Trainer> resume(const Settings& settings, int iteration) const override;
    std::unique_ptr<Trainer> restore(const Settings& settings) const override;

private:
    const lococode::Network& network() const { return progress_.network; }

    lococode::Progress progress_;
    RowSample rows_;
    std::shared_ptr<const LococodeData> data_;
};

} // namespace prunescope
