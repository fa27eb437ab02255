#include "core/methods/lococode/snapshot.h"

#include "core/methods/lococode/fields.h"
#include "core/methods/lococode/trainer.h"
#include "core/model/eigen_lists.h"

namespace prunescope {
namespace {

using lococode::Batch;

std::vector<Estimate> exactly(const auto& weights) {
    std::vector<Estimate> all;
    std::ranges::transform(weights, std::back_inserter(all), [](float weight) { return Estimate{weight}; });
    return all;
}

void append(auto& list, const auto& values) {
    list.insert(list.end(), values.begin(), values.end());
}

class LococodeSnapshot : public Snapshot {
public:
    LococodeSnapshot(lococode::Progress progress, Index rowStep, std::shared_ptr<const LococodeData> data)
        : progress_(std::move(progress)), rowStep_(rowStep), data_(std::move(data)) {}

    void describe(Fields& fields) override { fields("progress", progress_)("row_step", rowStep_); }

    Index bytes() const override {
        return static_cast<Index>(sizeof(*this)) + 4 * network().values.size() + 8 * network().columns +
               24 * network().units;
    }

    Frame frame(const Record& record) const override {
        Frame frame{.record = record,
                    .model = shared_from_this(),
                    .prunes = progress_.penalty.strength * progress_.penalty.t1 > 0,
                    .rowStep = rowStep_};
        frame.setNoise(toVector(progress_.measures.squares.max(1e-12)), data_->variances);
        const Index rows = piecesOf(data_->cells.rows(), rowStep_);
        for (Index unit = 0; unit < network().units; ++unit) {
            frame.sources.push_back({.id = unit,
                                     .inUse = record.sourceInUse[unit],
                                     .relevance = progress_.measures.swings(unit),
                                     .sd = std::vector<double>(rows)});
            frame.sources.back().mean.reserve(rows);
        }
        forEachBatch(network(), data_->cells, rowStep_, {}, [&](const Batch<float>& batch, Index) {
            for (SourceEstimate& code : frame.sources) {
                append(code.mean, batch.codes().col(code.id));
            }
        });
        return frame;
    }

    std::vector<Wiring> wiring() const override {
        const Index columns = network().columns;
        std::vector<Wiring> units(network().units);
        for (Index i = 0; i < std::ssize(units); ++i) {
            units[i] = {exactly(network().in().col(i).head(columns)),
                        {network().in()(columns, i)},
                        exactly(network().out().row(i))};
        }
        return units;
    }

    std::vector<double> columnBiases() const override {
        return toVector(network().out().row(network().units).cast<double>());
    }

    std::vector<Activity> activity(std::span<const Index> units) const override {
        lococode::Network chosen{network().columns, std::ssize(units)};
        chosen.in() = network().in()(Eigen::all, std::vector(units.begin(), units.end()));
        std::vector<Activity> all(units.size());
        forEachBatch(chosen, data_->cells, rowStep_, {}, [&](const Batch<float>& batch, Index) {
            for (Index i = 0; i < chosen.units; ++i) {
                append(all[i].input, batch.inputs().col(i));
                append(all[i].output, batch.codes().col(i));
            }
        });
        return all;
    }

    std::vector<Price> prices() const override {
        std::vector<Price> all;
        std::vector<Index> live;
        for (const double paid : unitPenalties(network(), progress_.penalty, progress_.measures)) {
            if (progress_.inUse[all.size()]) {
                live.push_back(std::ssize(all));
            }
            all.push_back({paid});
        }
        const Eigen::ArrayXd saved = errorsWithout(live, network(), data_->cells, rowStep_);
        for (Index i = 0; i < saved.size(); ++i) {
            all[live[i]].saved = saved(i);
        }
        return all;
    }

    std::unique_ptr<Trainer> resume(const Dataset& /*data*/, const Settings& settings, int /*iteration*/,
                                    int /*threads*/) const override {
        return resumeLococodeTrainer(data_, settings, progress_);
    }

private:
    const lococode::Network& network() const { return progress_.network; }

    lococode::Progress progress_;
    Index rowStep_;
    std::shared_ptr<const LococodeData> data_;
};

} // namespace

LococodeData::LococodeData(const Dataset& data)
    : cells{Eigen::ArrayXXd::Map(data.values.data(), data.rows, std::ssize(data.columns))
                .transpose()
                .cast<float>()},
      variances(columnVariances(data)) {}

std::shared_ptr<Snapshot> makeLococodeSnapshot(const lococode::Progress& progress, Index rowStep,
                                               std::shared_ptr<const LococodeData> data) {
    return std::make_shared<LococodeSnapshot>(progress, rowStep, std::move(data));
}

} // namespace prunescope
