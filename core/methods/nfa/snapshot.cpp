#include "core/methods/nfa/snapshot.h"

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/observations_of.h"
#include "core/methods/nfa/pruning.h"
#include "core/methods/nfa/trainer.h"

namespace prunescope {
namespace {

using nfa::Group;

std::vector<Estimate> estimates(const Eigen::VectorXd& means, const Eigen::VectorXd& variances) {
    std::vector<Estimate> all(means.size());
    for (Index i = 0; i < means.size(); ++i) {
        all[i] = {means(i), std::sqrt(variances(i))};
    }
    return all;
}

} // namespace

NfaData::NfaData(std::shared_ptr<const Dataset> data)
    : dataset(std::move(data)), counts((!cellsOf(*dataset).isNaN()).cast<double>().colwise().sum()),
      rounding(stepsOf(*dataset).square() / 12), variances(columnVariances(*dataset)) {}

Index NfaSnapshot::bytes() const {
    const nfa::Shape& shape = posterior_.layout.shape();
    return static_cast<Index>(sizeof(*this)) + 8 * posterior_.values.size() +
           16 * (shape.units + shape.sources);
}

Frame NfaSnapshot::frame(const Record& record) const {
    const nfa::PosteriorView q = posterior_.view();
    Frame frame{.record = record,
                .model = shared_from_this(),
                .prunes = progress_.prunes,
                .rows = rows_,
                .margins = progress_.margins};
    frame.setNoise(toVector(noiseVariances()), data_->variances);
    const auto [mean, variance] = nfa::sourceMoments(q);
    // It is judged on the shown rows, so that every frame of this moment ranks the sources alike.
    const bool holdsMore = rows_.isWhole() && rows_.size() > data()->shown.size();
    const Eigen::ArrayXd relevance =
        holdsMore ? nfa::sourceRelevance(nfa::copyOf(q, data()->shown).view()) : nfa::sourceRelevance(q);
    for (Index i = 0; i < mean.cols(); ++i) {
        frame.sources.push_back({.id = i,
                                 .inUse = record.sourceInUse[i],
                                 .relevance = relevance(i),
                                 .mean = toVector(mean.col(i)),
                                 .sd = toVector(variance.col(i).sqrt()),
                                 .prior = nfa::priorOf(q, i)});
    }
    return frame;
}

std::vector<Wiring> NfaSnapshot::wiring() const {
    const nfa::PosteriorView q = posterior_.view();
    Eigen::MatrixXd in = q.mean(Group::A);
    Eigen::MatrixXd inVariance = q.variance(Group::A);
    if (q.layout().hasMixture()) { // A s = A R⁻¹ z, and z is what users see
        const auto& sources = q.layout().sources().awake;
        const Eigen::MatrixXd back = invert(q.mean(Group::R).matrix()).matrix;
        in(Eigen::all, sources) = Eigen::MatrixXd(in(Eigen::all, sources)) * back;
        inVariance(Eigen::all, sources) = Eigen::MatrixXd(inVariance(Eigen::all, sources)) * back.cwiseAbs2();
    }
    std::vector<Wiring> units(q.shape().units);
    for (Index j = 0; j < std::ssize(units); ++j) {
        units[j] = {estimates(in.row(j), inVariance.row(j)),
                    {q.mean(Group::a)(j), std::exp(q.logVariance(Group::a)(j) / 2)},
                    estimates(q.mean(Group::B).col(j), q.logVariance(Group::B).col(j).exp())};
    }
    return units;
}

std::vector<double> NfaSnapshot::columnBiases() const {
    return toVector(posterior_.view().mean(Group::b));
}

std::vector<Activity> NfaSnapshot::activity(std::span<const Index> units) const {
    const auto [input, output] = nfa::hiddenActivity(posterior_.view(), units);
    std::vector<Activity> all(units.size());
    for (Index j = 0; j < std::ssize(all); ++j) {
        all[j].input.assign(input.col(j).begin(), input.col(j).end());
        all[j].output.assign(output.col(j).begin(), output.col(j).end());
    }
    return all;
}

std::vector<Price> NfaSnapshot::prices() const {
    const nfa::PosteriorView q = posterior_.view();
    const Eigen::ArrayXd paid = nfa::unitPrices(q);
    const Eigen::ArrayXd saved = nfa::fitLostWithout(q, share_ * data_->counts, nfa::outputMoments(q, 1, {}));
    std::vector<Price> all(paid.size());
    for (Index j = 0; j < paid.size(); ++j) {
        all[j] = {paid(j), saved(j)};
    }
    return all;
}

/// v_x also covers the rounding term, which in a yes/no column can exceed the column's whole variance.
Eigen::ArrayXd NfaSnapshot::noiseVariances() const {
    const Eigen::ArrayXd variance = (2 * posterior_.view().mean(Group::v_x)).exp();
    return (variance - data_->rounding).max(1e-4 * variance);
}

std::unique_ptr<Trainer> NfaSnapshot::resume(const Settings& settings, int iteration) const {
    nfa::Progress progress = progress_;
    progress.iteration = iteration;
    return std::make_unique<NfaTrainer>(data_, settings, [&](nfa::StagedTraining& training) {
        return training.resume(posterior_, progress, Random(settings.seed, Random::Stream::Training));
    });
}

std::unique_ptr<Trainer> NfaSnapshot::restore(const Settings& settings) const {
    return std::make_unique<NfaTrainer>(data_, settings, [&](nfa::StagedTraining& training) {
        return training.restore(posterior_, progress_, Random(settings.seed, Random::Stream::Training));
    });
}

} // namespace prunescope
