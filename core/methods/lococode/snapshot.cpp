#include "core/methods/lococode/snapshot.h"

#include "core/methods/lococode/trainer.h"
#include "core/model/eigen_lists.h"
#include "core/table/dataset.h"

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

} // namespace

LococodeData::LococodeData(std::shared_ptr<const Dataset> data)
    : dataset(std::move(data)),
      cells{Eigen::ArrayXXd::Map(dataset->values.data(), dataset->rows, std::ssize(dataset->columns))
                .transpose()
                .cast<float>()},
      variances(columnVariances(*dataset)) {}

Index LococodeSnapshot::bytes() const {
    return static_cast<Index>(sizeof(*this)) + 4 * network().values.size() + 8 * network().columns +
           24 * network().units;
}

Frame LococodeSnapshot::frame(const Record& record) const {
    Frame frame{.record = record,
                .model = shared_from_this(),
                .prunes = progress_.penalty.strength * progress_.penalty.t1 > 0,
                .rows = rows_};
    frame.setNoise(toVector(progress_.measures.squares.max(1e-12)), data_->variances);
    const Index rows = rows_.size();
    for (Index unit = 0; unit < network().units; ++unit) {
        frame.sources.push_back({.id = unit,
                                 .inUse = record.sourceInUse[unit],
                                 .relevance = progress_.measures.swings(unit),
                                 .sd = std::vector<double>(rows)});
        frame.sources.back().mean.reserve(rows);
    }
    forEachBatch(network(), data_->cells, rows_, {}, [&](const Batch<float>& batch, Index) {
        for (SourceEstimate& code : frame.sources) {
            append(code.mean, batch.codes().col(code.id));
        }
    });
    return frame;
}

std::vector<Wiring> LococodeSnapshot::wiring() const {
    const Index columns = network().columns;
    std::vector<Wiring> units(network().units);
    for (Index i = 0; i < std::ssize(units); ++i) {
        units[i] = {exactly(network().in().col(i).head(columns)),
                    {network().in()(columns, i)},
                    exactly(network().out().row(i))};
    }
    return units;
}

std::vector<double> LococodeSnapshot::columnBiases() const {
    return toVector(network().out().row(network().units).cast<double>());
}

std::vector<Activity> LococodeSnapshot::activity(std::span<const Index> units) const {
    lococode::Network chosen{network().columns, std::ssize(units)};
    chosen.in() = network().in()(Eigen::all, std::vector(units.begin(), units.end()));
    std::vector<Activity> all(units.size());
    forEachBatch(chosen, data_->cells, rows_, {}, [&](const Batch<float>& batch, Index) {
        for (Index i = 0; i < chosen.units; ++i) {
            append(all[i].input, batch.inputs().col(i));
            append(all[i].output, batch.codes().col(i));
        }
    });
    return all;
}

std::vector<Price> LococodeSnapshot::prices() const {
    std::vector<Price> all;
    std::vector<Index> live;
    for (const double paid : unitPenalties(network(), progress_.penalty, progress_.measures)) {
        if (progress_.inUse[all.size()]) {
            live.push_back(std::ssize(all));
        }
        all.push_back({paid});
    }
    const Eigen::ArrayXd saved = errorsWithout(live, network(), data_->cells, rows_);
    for (Index i = 0; i < saved.size(); ++i) {
        all[live[i]].saved = saved(i);
    }
    return all;
}

std::unique_ptr<Trainer> LococodeSnapshot::resume(const Settings& settings, int /*iteration*/) const {
    return std::make_unique<LococodeTrainer>(
        data_, settings, lococode::resume(progress_, Random(settings.seed, Random::Stream::Training)));
}

std::unique_ptr<Trainer> LococodeSnapshot::restore(const Settings& settings) const {
    return std::make_unique<LococodeTrainer>(
        data_, settings, lococode::State{progress_, Random(settings.seed, Random::Stream::Training)});
}

} // namespace prunescope
