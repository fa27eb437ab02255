#include "core/run/nfa_trainer.h"

#include "core/base/text.h"
#include "core/nfa/outputs.h"
#include "core/nfa/sampled_cost.h"
#include "core/nfa/training.h"
#include "core/run/observations_of.h"

#include <QJsonArray>

namespace prunescope {
namespace {

using nfa::Group;

std::vector<double> toVector(const Eigen::ArrayXd& values) {
    return {values.begin(), values.end()};
}

QJsonArray toList(const auto& values) {
    QJsonArray list;
    for (const double value : values) {
        list.append(value);
    }
    return list;
}

/// A number, a list or a list of rows, as the model's notation has it.
QJsonValue toJson(Group group, const Eigen::ArrayXXd& values, const std::vector<Index>& sourceOrder) {
    const auto rowsOf = [](const Eigen::ArrayXXd& matrix) {
        QJsonArray rows;
        for (const auto& row : matrix.rowwise()) {
            rows.append(toList(row));
        }
        return rows;
    };
    switch (group) {
    case Group::s:
    case Group::A:
        return rowsOf(values(Eigen::all, sourceOrder));
    case Group::B:
        return rowsOf(values);
    case Group::v_s:
        return toList(values.col(0)(sourceOrder));
    case Group::a:
    case Group::b:
    case Group::v_x:
    case Group::v_B:
        return toList(values.col(0));
    default:
        return values.value();
    }
}

class NfaTrainer : public Trainer {
public:
    NfaTrainer(const Dataset& data, const Settings& settings, const std::stop_token& stop)
        : settings_(settings), data_(observationsOf(data)),
          columnSds_((data_.withGapsAsZero().square().colwise().sum().transpose() / data_.counts).sqrt()),
          training_(data_, settings.threads),
          state_(training_.start(settings.sources, settings.units, settings.seed, stop)) {}

    void step(const std::stop_token& stop) override { training_.step(state_, stop); }
    bool converged() const override { return state_.phase == nfa::Phase::Converged; }

    Record record() const override {
        return {.iteration = state_.iteration,
                .warmingUp = state_.phase < nfa::Phase::Prune,
                .cost = state_.point.cost,
                .unitStrength = toVector((2 * state_.posterior().mean(Group::v_B)).exp()),
                .unitInUse = state_.usage.units(),
                .sourceInUse = state_.usage.sources()};
    }

    Frame frame(Index rowStep) const override {
        const nfa::PosteriorView q = state_.posterior();
        Frame frame{
            .record = record(), .rowStep = rowStep, .noise = toVector(q.mean(Group::v_x).exp() / columnSds_)};
        const auto rows = Eigen::seq(0, Eigen::last, rowStep);
        const Eigen::ArrayXd signal = nfa::sourceSignal(q);
        for (Index i = 0; i < signal.size(); ++i) {
            frame.sources.push_back({.id = i,
                                     .inUse = frame.record.sourceInUse[i],
                                     .relevance = signal(i),
                                     .mean = toVector(q.mean(Group::s)(rows, i)),
                                     .sd = toVector((q.logVariance(Group::s)(rows, i) / 2).exp())});
        }
        return frame;
    }

    std::vector<double> reconstruction() const override {
        return toVector(nfa::reconstruct(state_.posterior()).reshaped());
    }

    QJsonObject summary() const override {
        const nfa::Estimate sampled =
            nfa::sampleCost(state_.posterior(), data_, settings_.seed, settings_.threads);
        return {{"method", "nfa"},
                {"sampled_cost", sampled.value},
                {"sampled_cost_error", sampled.error},
                {"sources_total", settings_.sources},
                {"sources_alive", static_cast<int>(record().sourcesInUse())}};
    }

    QJsonObject model(const std::vector<Index>& sourceOrder) const override {
        const nfa::PosteriorView q = state_.posterior();
        QJsonObject posterior;
        for (const Group group : nfa::allGroups) {
            posterior[toText(nfa::symbol(group))] =
                QJsonObject{{"mean", toJson(group, q.mean(group), sourceOrder)},
                            {"variance", toJson(group, q.variance(group), sourceOrder)}};
        }
        return {{"method", "nfa"}, {"posterior", posterior}};
    }

private:
    Settings settings_;
    nfa::Observations data_;
    Eigen::ArrayXd columnSds_;
    nfa::Training training_;
    nfa::State state_;
};

} // namespace

std::unique_ptr<Trainer> makeNfaTrainer(const Dataset& data, const Settings& settings,
                                        const std::stop_token& stop) {
    return std::make_unique<NfaTrainer>(data, settings, stop);
}

} // namespace prunescope
