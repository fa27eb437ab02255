#include "core/methods/nfa/trainer.h"

#include "core/methods/nfa/fields.h"
#include "core/methods/nfa/model_json.h"
#include "core/methods/nfa/observations_of.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/sampled_cost.h"
#include "core/methods/nfa/snapshot.h"
#include "core/methods/nfa/staged_training.h"
#include "core/model/edit.h"

namespace prunescope {
namespace {

using nfa::Group;

static_assert(Frame::shownRows == nfa::Sample::mostEvenRows, "or every frame would place all the other rows");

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

class NfaTrainer : public Trainer {
public:
    /// begin(training) gives the first state.
    NfaTrainer(const Dataset& data, const Settings& settings, int threads, const auto& begin)
        : seed_(settings.seed), threads_(threads), training_(observationsOf(data), threads),
          columns_(std::make_shared<const ColumnFacts>(
              ColumnFacts{training_.table().counts, training_.table().rounding, columnVariances(data)})),
          state_(begin(training_)) {
        state_.prunes = settings.prune;
    }

    void step(const std::stop_token& stop) override { training_.step(state_, stop); }
    bool converged() const override { return training_.hasConverged(state_); }
    void separate(const std::stop_token& stop) override { training_.separate(state_, stop); }

    void edit(const Edit& edit) override {
        const Random random(seed_, Random::Stream::Trying, state_.iteration);
        training_.edit(state_, edit.heldOff(), newcomersOf(edit, state_.posterior(), random));
    }

    Estimate comparableCost(const std::stop_token& stop) const override {
        return nfa::sampleCost(training_.everyRow(state_, stop), training_.table(), seed_, threads_, stop);
    }

    Record record() const override {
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
        if (const auto& removed = state_.removed) {
            (removed->kind == nfa::Removal::Kind::Unit ? now.removedUnit : now.removedSource) =
                removed->index;
        }
        return now;
    }

    std::shared_ptr<const Snapshot> snapshot(Index rowStep, const std::stop_token& stop) const override {
        return makeNfaSnapshot(training_.evenRows(state_, rowStep, stop), state_, rowStep, trainedShare(),
                               columns_);
    }

    std::shared_ptr<const Snapshot> checkpoint() const override {
        return makeNfaSnapshot(nfa::copyOf(state_.posterior()), state_, 1, trainedShare(), columns_);
    }

    void describe(Fields& fields) override {
        nfa::describe(fields, state_);
        const nfa::Shape& shape = state_.fit.layout.shape();
        const Eigen::ArrayXXd& cells = training_.table().values;
        Fields::require(
            shape.columns == cells.cols() &&
                (shape.rows == cells.rows() || training_.sampleUnder(state_.posterior()) != nullptr),
            "trainer");
    }

    std::shared_ptr<Snapshot> blankSnapshot() const override { return blankNfaSnapshot(columns_); }

    std::vector<double> reconstruction() const override {
        return toVector(nfa::predictedMeans(training_.everyRow(state_)));
    }
    GapFilling filling(const std::stop_token& stop) const override { return training_.filling(state_, stop); }

    QJsonObject summary() const override {
        const Estimate sampled = comparableCost({});
        return {{"sampled_cost", sampled.value},
                {"sampled_cost_error", sampled.error},
                {"sources_total", static_cast<int>(state_.fit.layout.shape().sources)},
                {"sources_alive", static_cast<int>(record().sourcesInUse())}};
    }

    QJsonObject model(const std::vector<Index>& sourceOrder) const override {
        return nfaModelJson(training_.everyRow(state_), sourceOrder);
    }

private:
    double trainedShare() const {
        const nfa::Sample* sample = training_.sampleUnder(state_.posterior());
        return sample != nullptr ? sample->share : 1;
    }

    std::uint32_t seed_;
    int threads_;
    nfa::StagedTraining training_;
    std::shared_ptr<const ColumnFacts> columns_;
    nfa::State state_;
};

} // namespace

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

std::unique_ptr<Trainer> makeNfaTrainer(const Dataset& data, const Settings& settings, Origin origin,
                                        int threads, const std::stop_token& stop) {
    return std::make_unique<NfaTrainer>(data, settings, threads, [&](nfa::StagedTraining& training) {
        return training.start(
            settings.sources, settings.units, Random(settings.seed, Random::Stream::Training, origin.restart),
            origin.fromNeighbourGraph ? nfa::Start::NeighbourGraph : nfa::Start::PrincipalComponents, stop);
    });
}

std::unique_ptr<Trainer> blankNfaTrainer(const Dataset& data, const Settings& settings, int threads) {
    return std::make_unique<NfaTrainer>(data, settings, threads,
                                        [](nfa::StagedTraining&) { return nfa::State(); });
}

std::unique_ptr<Trainer> resumeNfaTrainer(const Dataset& data, const Settings& settings,
                                          const nfa::Posterior& q, const nfa::Progress& progress,
                                          int threads) {
    return std::make_unique<NfaTrainer>(data, settings, threads, [&](nfa::StagedTraining& training) {
        return training.resume(q, progress, Random(settings.seed, Random::Stream::Training));
    });
}

} // namespace prunescope
