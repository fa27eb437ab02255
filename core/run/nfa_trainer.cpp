#include "core/run/nfa_trainer.h"

#include "core/nfa/outputs.h"
#include "core/nfa/sampled_cost.h"
#include "core/nfa/training.h"
#include "core/run/nfa_model_json.h"
#include "core/run/observations_of.h"

namespace prunescope {
namespace {

using nfa::Group;

// Computed in Eigen's own storage first: in a std::vector, the last bits would depend on its alignment.
std::vector<double> toVector(const Eigen::ArrayXXd& values) {
    return {values.data(), values.data() + values.size()};
}

Stage stageOf(const nfa::State& state) {
    if (state.fit.layout.hasMixture()) {
        return Stage::Separation;
    }
    if (state.phase < nfa::Phase::Prune) {
        return Stage::WarmUp;
    }
    return state.phase == nfa::Phase::Prune ? Stage::Pruning : Stage::Checking;
}

std::vector<Bump> priorOf(nfa::PosteriorView q, Index source) {
    const auto& awake = q.layout().sources().awake;
    const Index i = std::ranges::find(awake, source) - awake.begin();
    if (!q.layout().hasMixture() || i == std::ssize(awake)) {
        return {{.sd = std::exp(q.mean(Group::v_s)(source))}};
    }
    std::vector<Bump> bumps(nfa::mixtureComponents);
    const Eigen::ArrayXXd weights = nfa::mixtureWeights(q);
    for (Index c = 0; c < weights.cols(); ++c) {
        bumps[c] = {weights(i, c), q.mean(Group::m_z)(i, c), std::exp(q.mean(Group::v_z)(i, c))};
    }
    return bumps;
}

class NfaTrainer : public Trainer {
public:
    NfaTrainer(const Dataset& data, const Settings& settings, Origin origin, int threads,
               const std::stop_token& stop)
        : seed_(settings.seed), threads_(threads), data_(observationsOf(data)),
          columnSds_((data_.withGapsAsZero().square().colwise().sum().transpose() / data_.counts).sqrt()),
          training_(data_, threads),
          state_(training_.start(
              settings.sources, settings.units, Random(seed_, Random::Stream::Training, origin.restart),
              origin.fromNeighbourGraph ? nfa::Start::NeighbourGraph : nfa::Start::PrincipalComponents,
              stop)) {}

    void step(const std::stop_token& stop) override { training_.step(state_, stop); }
    bool converged() const override { return state_.phase == nfa::Phase::Converged; }
    void separate(const std::stop_token& stop) override { training_.separate(state_, stop); }

    Estimate comparableCost(const std::stop_token& stop) const override {
        return nfa::sampleCost(state_.posterior(), data_, seed_, threads_, stop);
    }

    Record record() const override {
        Record now{.iteration = state_.iteration,
                   .stage = stageOf(state_),
                   .cost = state_.cost(),
                   .unitStrength = toVector((2 * state_.posterior().mean(Group::v_B)).exp()),
                   .unitInUse = state_.usage.units(),
                   .sourceInUse = state_.usage.sources()};
        if (const auto& removed = state_.removed) {
            (removed->kind == nfa::Removal::Kind::Unit ? now.removedUnit : now.removedSource) =
                removed->index;
        }
        return now;
    }

    Frame frame(Index rowStep) const override {
        const nfa::PosteriorView q = state_.posterior();
        Frame frame{.record = record(), .rowStep = rowStep, .noise = toVector(noiseShares())};
        const auto [mean, variance] = nfa::sourceMoments(q, rowStep);
        const Eigen::ArrayXd relevance = nfa::sourceRelevance(q);
        for (Index i = 0; i < mean.cols(); ++i) {
            frame.sources.push_back({.id = i,
                                     .inUse = frame.record.sourceInUse[i],
                                     .relevance = relevance(i),
                                     .mean = toVector(mean.col(i)),
                                     .sd = toVector(variance.col(i).sqrt()),
                                     .prior = priorOf(q, i)});
        }
        return frame;
    }

    std::vector<double> reconstruction() const override {
        return toVector(nfa::predictedMeans(state_.posterior()));
    }
    std::vector<double> predictedVariances() const override {
        return toVector(nfa::predictedVariances(state_.posterior()));
    }

    QJsonObject summary() const override {
        const Estimate sampled = comparableCost({});
        return {{"method", "nfa"},
                {"sampled_cost", sampled.value},
                {"sampled_cost_error", sampled.error},
                {"sources_total", static_cast<int>(state_.fit.layout.shape().sources)},
                {"sources_alive", static_cast<int>(record().sourcesInUse())}};
    }

    QJsonObject model(const std::vector<Index>& sourceOrder) const override {
        return nfaModelJson(state_.posterior(), sourceOrder);
    }

private:
    /// v_x also covers the rounding term, which in a yes/no column can exceed the column's whole variance.
    Eigen::ArrayXd noiseShares() const {
        const Eigen::ArrayXd variance = (2 * state_.posterior().mean(Group::v_x)).exp();
        return ((variance - data_.rounding).max(1e-4 * variance).sqrt() / columnSds_).min(1);
    }

    std::uint32_t seed_;
    int threads_;
    nfa::Observations data_;
    Eigen::ArrayXd columnSds_;
    nfa::Training training_;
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

std::unique_ptr<Trainer> makeNfaTrainer(const Dataset& data, const Settings& settings, Origin origin,
                                        int threads, const std::stop_token& stop) {
    return std::make_unique<NfaTrainer>(data, settings, origin, threads, stop);
}

} // namespace prunescope
