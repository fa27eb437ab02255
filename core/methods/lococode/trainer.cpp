#include "core/methods/lococode/trainer.h"

#include "core/model/components.h"
#include "core/model/edit.h"
#include "core/model/eigen_lists.h"

namespace prunescope {
namespace {

using lococode::Newcomer;

Stage stageOf(const lococode::State& state) {
    if (state.graceLeft == 0) {
        return Stage::Pruning;
    }
    return state.repeatsWarmUp ? Stage::Grace : Stage::WarmUp;
}

std::vector<Newcomer> newcomersOf(const Edit& edit, const lococode::Network& network, Random random) {
    const Index columns = network.columns;
    Newcomer one = lococode::freshUnit(network.units, columns, random);
    switch (edit.kind) {
    case Edit::Kind::Revive:
        one.unit = edit.unit;
        one.incoming << valuesOf(edit.healthy.incoming).cast<float>(),
            static_cast<float>(edit.healthy.bias.value);
        one.outgoing = valuesOf(edit.healthy.outgoing).cast<float>();
        return {one};
    case Edit::Kind::AddCopy:
        one.incoming = network.in().col(edit.unit);
        one.outgoing = network.out().row(edit.unit);
        return {one};
    case Edit::Kind::AddSaturated:
        one.incoming(columns) = -10;
        return {one};
    case Edit::Kind::AddIdle:
        one.incoming.head(columns) = 0;
        one.outgoing = 0;
        return {one};
    default:
        break;
    }
    std::vector<Newcomer> fresh;
    for (const Index unit : edit.freshUnits(network.units)) {
        fresh.push_back(lococode::freshUnit(unit, columns, random));
    }
    return fresh;
}

} // namespace

void LococodeTrainer::edit(const Edit& edit) {
    const Random random(seed_, Random::Stream::Trying, state_.iteration);
    lococode::edit(state_, data_->cells, edit.heldOff(), newcomersOf(edit, state_.network, random));
}

Estimate LococodeTrainer::measuredCost(const std::stop_token& stop) const {
    return {converged() ? state_.measures.cost()
                        : measure(state_.network, data_->cells, state_.penalty, everyRow(), stop).cost()};
}

Record LococodeTrainer::record() const {
    constexpr double faintest = 1e-6; // that a log axis need show: a dead unit's weights end at 0
    const lococode::Measures& measures = state_.measures;
    const Eigen::ArrayXd sent = measures.swings.square();
    return {.method = Method::Lococode,
            .iteration = state_.iteration,
            .stage = stageOf(state_),
            .cost = measures.cost(),
            .costParts = {measures.terms.error, measures.terms.t1, measures.terms.t2},
            .unitStrength = toVector(state_.network.squaredStrengths().cast<double>().sqrt().max(faintest)),
            .unitSignal = toVector<float>(measures.swings / lococode::unitThreshold),
            .unitShare = toVector<float>(sent / (sent.sum() + measures.terms.error + faintest)),
            .unitInUse = state_.inUse,
            .sourceInUse = state_.inUse};
}

std::shared_ptr<const Snapshot> LococodeTrainer::snapshot(const RowSample& rows,
                                                          const std::stop_token& /*stop*/) const {
    return std::make_shared<LococodeSnapshot>(state_, rows, data_);
}

std::vector<double> LococodeTrainer::reconstruction() const {
    std::vector<double> values(data_->cells.values.size());
    auto cells = Eigen::ArrayXXd::Map(values.data(), data_->cells.rows(), data_->cells.columns());
    forEachBatch(state_.network, data_->cells, everyRow(), {},
                 [&](const lococode::Batch<float>& batch, Index first) {
                     cells.middleRows(first, batch.outputs().rows()) = batch.outputs().cast<double>();
                 });
    return values;
}

GapFilling LococodeTrainer::filling(const std::stop_token& /*stop*/) const {
    const lococode::Cells& cells = data_->cells;
    const std::vector<double> means = reconstruction();
    const Eigen::ArrayXd squares =
        hiddenCellSquares(state_.network, cells, RowSample(cells.rows(), lococode::measuredRows));
    return GapFilling::where(cells.values.transpose().isNaN(),
                             Eigen::ArrayXXd::Map(means.data(), cells.rows(), cells.columns()),
                             squares.transpose().replicate(cells.rows(), 1));
}

QJsonObject LococodeTrainer::summary() const {
    const lococode::Measures& measures = state_.measures;
    const Components components = componentsOf(checkpoint()->wiring(), record());
    return {{"error", measures.terms.error}, {"t1", measures.terms.t1},
            {"t2", measures.terms.t2},       {"loss", measures.cost() + measures.emptyLoss},
            {"reach", components.meanReach}, {"overlap", components.meanOverlap}};
}

ModelJson LococodeTrainer::model(const std::vector<Index>& /*sourceOrder*/) const {
    const Eigen::ArrayXXd in = state_.network.in().transpose().cast<double>();
    const Eigen::ArrayXXd out = state_.network.out().transpose().cast<double>();
    return {{{"weights", QJsonObject{{"U", toRows(in.leftCols(out.rows()))},
                                     {"b", toList(in.col(out.rows()))},
                                     {"W", toRows(out.leftCols(in.rows()))},
                                     {"c", toList(out.col(in.rows()))}}}}};
}

std::vector<Origin> lococodeOrigins(const Settings& settings) {
    std::vector<Origin> origins(settings.restarts);
    std::ranges::generate(origins, [restart = 0]() mutable { return Origin{restart++}; });
    return origins;
}

double lococodeAttemptBytes(const Settings& settings, Index rows, Index columns) {
    // The table in single precision, every row's codes at the end, and the weights with the optimiser's
    // memory.
    return static_cast<double>(4 * rows * columns + 32 * rows * settings.units +
                               100 * columns * settings.units);
}

std::unique_ptr<Trainer> makeLococodeTrainer(const std::shared_ptr<const Dataset>& data,
                                             const Settings& settings, Origin origin, int /*threads*/,
                                             const std::stop_token& /*stop*/) {
    const auto shared = std::make_shared<const LococodeData>(data);
    return std::make_unique<LococodeTrainer>(
        shared, settings,
        lococode::start(shared->cells, {settings.strength, settings.t1, settings.t2, settings.units},
                        Random(settings.seed, Random::Stream::Training, origin.restart)));
}

} // namespace prunescope
