#pragma once

#include "core/methods/nfa/training.h"
#include "core/model/eigen_lists.h"
#include "core/model/snapshot.h"

namespace prunescope {

/// The dataset, and what a snapshot needs to know of each column.
struct NfaData {
    std::shared_ptr<const Dataset> dataset;
    Eigen::ArrayXd counts;
    Eigen::ArrayXd rounding;
    std::vector<double> variances;

    explicit NfaData(std::shared_ptr<const Dataset> data);
};

class NfaSnapshot : public Snapshot {
public:
    /// `q` holds these rows, and has been trained on `share` of the table's cells.
    NfaSnapshot(nfa::Posterior q, nfa::Progress progress, RowSample rows, double share,
                std::shared_ptr<const NfaData> data)
        : posterior_(std::move(q)), progress_(std::move(progress)), rows_(std::move(rows)), share_(share),
          data_(std::move(data)) {}

    const nfa::Posterior& posterior() const { return posterior_; }
    const nfa::Progress& progress() const { return progress_; }
    double share() const { return share_; }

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
    Eigen::ArrayXd noiseVariances() const;

    nfa::Posterior posterior_;
    nfa::Progress progress_;
    RowSample rows_;
    double share_;
    std::shared_ptr<const NfaData> data_;
};

} // namespace prunescope
