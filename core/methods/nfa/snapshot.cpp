#include "core/methods/nfa/snapshot.h"

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/fields.h"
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

class NfaSnapshot : public Snapshot {
public:
    NfaSnapshot(nfa::Posterior q, nfa::Progress progress, Index rowStep, double share,
                std::shared_ptr<const ColumnFacts> columns)
        : posterior_(std::move(q)), progress_(std::move(progress)), rowStep_(rowStep), share_(share),
          columns_(std::move(columns)) {}

    explicit NfaSnapshot(std::shared_ptr<const ColumnFacts> columns)
        : posterior_(nfa::Layout()), columns_(std::move(columns)) {}

    void describe(Fields& fields) override {
        fields("posterior", posterior_)("progress", progress_)("row_step", rowStep_);
        fields.added("share", share_);
    }

    Index bytes() const override {
        const nfa::Shape& shape = posterior_.layout.shape();
        return static_cast<Index>(sizeof(*this)) + 8 * posterior_.values.size() +
               16 * (shape.units + shape.sources);
    }

    Frame frame(const Record& record) const override {
        const nfa::PosteriorView q = posterior_.view();
        Frame frame{
            .record = record, .model = shared_from_this(), .prunes = progress_.prunes, .rowStep = rowStep_};
        frame.setNoise(toVector(noiseVariances()), columns_->variances);
        const auto [mean, variance] = nfa::sourceMoments(q, 1);
        const Eigen::ArrayXd relevance = nfa::sourceRelevance(q);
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

    std::vector<Wiring> wiring() const override {
        const nfa::PosteriorView q = posterior_.view();
        Eigen::MatrixXd in = q.mean(Group::A);
        Eigen::MatrixXd inVariance = q.variance(Group::A);
        if (q.layout().hasMixture()) { // A s = A R⁻¹ z, and z is what users see
            const auto& sources = q.layout().sources().awake;
            const Eigen::MatrixXd back = invert(q.mean(Group::R).matrix()).matrix;
            in(Eigen::all, sources) = Eigen::MatrixXd(in(Eigen::all, sources)) * back;
            inVariance(Eigen::all, sources) =
                Eigen::MatrixXd(inVariance(Eigen::all, sources)) * back.cwiseAbs2();
        }
        std::vector<Wiring> units(q.shape().units);
        for (Index j = 0; j < std::ssize(units); ++j) {
            units[j] = {estimates(in.row(j), inVariance.row(j)),
                        {q.mean(Group::a)(j), std::exp(q.logVariance(Group::a)(j) / 2)},
                        estimates(q.mean(Group::B).col(j), q.logVariance(Group::B).col(j).exp())};
        }
        return units;
    }

    std::vector<double> columnBiases() const override { return toVector(posterior_.view().mean(Group::b)); }

    std::vector<Activity> activity(std::span<const Index> units) const override {
        const auto [input, output] = nfa::hiddenActivity(posterior_.view(), units);
        std::vector<Activity> all(units.size());
        for (Index j = 0; j < std::ssize(all); ++j) {
            all[j].input.assign(input.col(j).begin(), input.col(j).end());
            all[j].output.assign(output.col(j).begin(), output.col(j).end());
        }
        return all;
    }

    std::vector<Price> prices() const override {
        const nfa::PosteriorView q = posterior_.view();
        const Eigen::ArrayXd paid = nfa::unitPrices(q);
        const Eigen::ArrayXd saved =
            nfa::fitLostWithout(q, share_ * columns_->counts, nfa::outputMoments(q, 1, {}));
        std::vector<Price> all(paid.size());
        for (Index j = 0; j < paid.size(); ++j) {
            all[j] = {paid(j), saved(j)};
        }
        return all;
    }

    std::unique_ptr<Trainer> resume(const Dataset& data, const Settings& settings, int iteration,
                                    int threads) const override {
        nfa::Progress progress = progress_;
        progress.iteration = iteration;
        return resumeNfaTrainer(data, settings, posterior_, progress, threads);
    }

private:
    /// v_x also covers the rounding term, which in a yes/no column can exceed the column's whole variance.
    Eigen::ArrayXd noiseVariances() const {
        const Eigen::ArrayXd variance = (2 * posterior_.view().mean(Group::v_x)).exp();
        return (variance - columns_->rounding).max(1e-4 * variance);
    }

    nfa::Posterior posterior_;
    nfa::Progress progress_;
    Index rowStep_ = 1;
    double share_ = 1;
    std::shared_ptr<const ColumnFacts> columns_;
};

} // namespace

std::shared_ptr<Snapshot> makeNfaSnapshot(nfa::Posterior q, const nfa::Progress& progress, Index rowStep,
                                          double share, std::shared_ptr<const ColumnFacts> columns) {
    return std::make_shared<NfaSnapshot>(std::move(q), progress, rowStep, share, std::move(columns));
}

std::shared_ptr<Snapshot> blankNfaSnapshot(std::shared_ptr<const ColumnFacts> columns) {
    return std::make_shared<NfaSnapshot>(std::move(columns));
}

} // namespace prunescope
