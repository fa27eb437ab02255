#include "core/methods/nfa/trainer.h"

#include "core/methods/nfa/model_json.h"
#include "core/methods/nfa/observations_of.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/sampled_cost.h"
#include "core/model/edit.h"

namespace prunescope {
namespace {

using nfa::Group;

Stage stageOf(const nfa::State& state) {
    if (state.fit.layout.hasMixture()) {
        return Stage::Separation;
    }
    if (state.phase < nfa::Phase::Prune) {
        return state.repeatsWarmUp ? Stage::Grace : Stage::WarmUp;
    }
    return state.phase == nfa::Phase::Prune ? Stage::Pruning : Stage::Checking;
}

/// The variances exp(2v) of v ~ N(m, exp(2 spread)).
Band bandOf(nfa::PosteriorView q, Group centre, Group spread) {
    const double m = q.mean(centre).value();
    const double sd = std::exp(q.mean(spread).value());
    return {std::exp(2 * (m - sd)), std::exp(2 * m), std::exp(2 * (m + sd))};
}

std::vector<nfa::Newcomer> newcomersOf(const Edit& edit, nfa::PosteriorView q, Random random) {
    const Index next = q.shape().units;
    switch (edit.kind) {
    case Edit::Kind::Revive:
        return {{edit.unit, valuesOf(edit.healthy.incoming), edit.healthy.bias.value,
                 valuesOf(edit.healthy.outgoing)}};
    case Edit::Kind::AddCopy:
        return {nfa::copiedUnit(q, next, edit.unit)};
    case Edit::Kind::AddSaturated:
        return {nfa::saturatedUnit(q, next, random)};
    case Edit::Kind::AddIdle:
        return {nfa::idleUnit(q, next)};
    default:
        break;
    }
    std::vector<nfa::Newcomer> fresh;
    for (const Index unit : edit.freshUnits(next)) {
        fresh.push_back(nfa::freshUnit(q, unit, random));
    }
    return fresh;
}

} // namespace

NfaTrainer::NfaTrainer(std::shared_ptr<const NfaData> data, const Settings& settings,
                       const std::function<nfa::State(nfa::StagedTraining&)>& begin)
    : seed_(settings.seed), data_(std::move(data)),
      training_(observationsOf(*data_->dataset), data_->dataset->sample), state_(begin(training_)) {
    state_.prunes = settings.prune;
}

void NfaTrainer::edit(const Edit& edit) {
    const Random random(seed_, Random::Stream::Trying, state_.iteration);
    training_.edit(state_, edit.heldOff(), newcomersOf(edit, state_.posterior(), random));
}

Estimate NfaTrainer::measuredCost(const std::stop_token& stop) const {
    return nfa::sampleCost(training_.everyRow(state_, stop), training_.table(), seed_, training_.threads(),
                           stop);
}

double NfaTrainer::discount(const std::stop_token& stop) const {
    return training_.judge().discount(training_.everyRow(state_, stop), stop);
}

Record NfaTrainer::record() const {
    const nfa::PosteriorView q = state_.posterior();
    const auto& [misfit, sources, weights, hyperparameters] = state_.fit.evaluation.parts;
    const auto followed = Eigen::seq(0, Eigen::last, Record::columnStep(q.shape().columns));
    const double share = trainedShare();
    Record now{.iteration = state_.iteration,
               .stage = stageOf(state_),
               .cost = state_.cost() / share,
               .costParts = {misfit / share, sources / share, weights / share, hyperparameters / share},
               .unitStrength = toVector((2 * q.mean(Group::v_B)).exp()),
               .unitSignal = toVector<float>(nfa::unitSignal(q) / nfa::unitThreshold),
               .unitShare = toVector<float>(nfa::unitShares(q, state_.fit.evaluation.outputVariance)),
               .sourceVariance = toVector((2 * q.mean(Group::v_s)).exp()),
               .noiseVariance = toVector((2 * q.mean(Group::v_x)(followed, 0)).exp()),
               .hyperpriors = {bandOf(q, Group::m_vB, Group::v_vB), bandOf(q, Group::m_vs, Group::v_vs),
                               bandOf(q, Group::m_vx, Group::v_vx)},
               .unitInUse = state_.usage.units(),
               .sourceInUse = state_.usage.sources(),
               .sampleRows = training_.sampleUnder(q) != nullptr ? q.shape().rows : 0};
    if (const auto& removed = state_.accepted; removed && !removed->adds()) {
        (removed->kind == nfa::Proposal::Kind::DropUnit ? now.removedUnit : now.removedSource) =
            removed->index;
    }
    return now;
}

double NfaTrainer::trainedShare() const {
    const nfa::Sample* sample = training_.sampleUnder(state_.posterior());
    return sample != nullptr ? sample->share : 1;
}

std::shared_ptr<const Snapshot> NfaTrainer::snapshot(const RowSample& rows,
                                                     const std::stop_token& stop) const {
    return std::make_shared<NfaSnapshot>(training_.someRows(state_, rows, stop), state_, rows, trainedShare(),
                                         data_);
}

std::shared_ptr<const Snapshot> NfaTrainer::checkpoint() const {
    const nfa::PosteriorView q = state_.posterior();
    return std::make_shared<NfaSnapshot>(nfa::copyOf(q), state_, RowSample(q.shape().rows), trainedShare(),
                                         data_);
}

std::vector<double> NfaTrainer::reconstruction() const {
    return toVector(nfa::predictedMeans(training_.everyRow(state_)));
}

QJsonObject NfaTrainer::summary() const {
    return {{"sources_total", static_cast<int>(state_.fit.layout.shape().sources)},
            {"sources_alive", static_cast<int>(record().sourcesInUse())}};
}

ModelJson NfaTrainer::model(const std::vector<Index>& sourceOrder) const {
    return nfaModelJson(training_.everyRow(state_), sourceOrder);
}

std::vector<Origin> nfaOrigins(const Settings& settings) {
    constexpr int mostSourcesForGraph = 3; // with more, the principal components have room for the curl
    const StartChoice usual =
        settings.sources <= mostSourcesForGraph ? StartChoice::Both : StartChoice::Components;
    const StartChoice choice = settings.start == StartChoice::Automatic ? usual : settings.start;
    std::vector<Origin> origins;
    for (int restart = 0; restart < settings.restarts; ++restart) {
        if (choice != StartChoice::Neighbours) {
            origins.push_back({restart, false});
        }
        if (choice != StartChoice::Components) {
            origins.push_back({restart, true});
        }
    }
    return origins;
}

double nfaAttemptBytes(const Settings& settings, Index rows, Index columns) {
    // A mean and a variance each, with their gradients and the optimiser's memory, and again for a trial
    // removal.
    const Index unknowns = rows * settings.sources + settings.units * (columns + settings.sources);
    const Index chunkSums = std::min<Index>(64, piecesOf(rows, 512)) * settings.units * columns;
    return static_cast<double>(450 * unknowns + 16 * rows * columns + 12 * chunkSums);
}

std::unique_ptr<Trainer> makeNfaTrainer(const std::shared_ptr<const Dataset>& data, const Settings& settings,
                                        Origin origin, int threads, const std::stop_token& stop) {
    return std::make_unique<NfaTrainer>(
        std::make_shared<const NfaData>(data), settings, [&](nfa::StagedTraining& training) {
            training.setThreads(threads);
            return training.start(settings.sources, settings.units,
                                  Random(settings.seed, Random::Stream::Training, origin.restart),
                                  origin.fromNeighbourGraph ? nfa::Start::NeighbourGraph
                                                            : nfa::Start::PrincipalComponents,
                                  stop);
        });
}

} // namespace prunescope
