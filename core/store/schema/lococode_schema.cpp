#include "core/methods/lococode/trainer.h"
#include "core/store/number_codes.h"
#include "core/store/schema/model_schema.h"
#include "core/table/dataset.h"

namespace prunescope {
namespace {

/// Without the weights.
void describeProgress(Fields& fields, lococode::Progress& progress) {
    auto& [network, penalty, measures, inUse, iteration, turn, graceLeft, repeatsWarmUp, frozen] = progress;
    fields("columns", network.columns)("units", network.units)("strength", penalty.strength);
    fields("t1_weight", penalty.t1)("t2_weight", penalty.t2)("offered", penalty.units);
    fields("error", measures.terms.error)("t1", measures.terms.t1)("t2", measures.terms.t2);
    fields("empty_loss", measures.emptyLoss)("squares", measures.squares)("swings", measures.swings);
    fields("code_means", measures.codeMeans)("code_terms", measures.codeTerms)("in_use", inUse);
    fields("iteration", iteration)("turn", turn)("grace_left", graceLeft)("repeats_warm_up", repeatsWarmUp);
    fields("frozen", frozen);
}

void describeAdam(Fields& fields, lococode::State& state) {
    if (state.turn < lococode::turns) { // a finished run has no use for it
        optim::Adam& adam = state.optimiser;
        fields("random", state.random)("queue", state.queue);
        fields("adam_mean", adam.mean)("adam_square", adam.square)("adam_steps", adam.steps);
    }
}

void describeLayer(Fields& fields, const char* name, Eigen::Map<Eigen::ArrayXXf> layer, Rounding rounding,
                   const Eigen::ArrayXXf& earlier) {
    constexpr double step = 0x1p-14; // under the faintest strength that a plot shows
    if (rounding == Rounding::Coarse) {
        Eigen::ArrayXXd values = layer.cast<double>();
        const Eigen::ArrayXXd zero = Eigen::ArrayXXd::Zero(layer.rows(), layer.cols());
        const bool isAlike = earlier.rows() == layer.rows() && earlier.cols() == layer.cols();
        describeOnGrid(fields, name, values, zero + step, isAlike ? earlier.cast<double>() : zero);
        layer = values.cast<float>();
        return;
    }
    Eigen::ArrayXXf stored = layer;
    fields(name, stored);
    Fields::require(stored.rows() == layer.rows() && stored.cols() == layer.cols(), name);
    layer = stored;
}

class LococodeSchema : public ModelSchema {
public:
    explicit LococodeSchema(std::shared_ptr<const Dataset> data) : dataset_(std::move(data)) {}

    void writeModel(Fields& fields, const Snapshot& model, Rounding rounding) override {
        lococode::Progress progress = dynamic_cast<const LococodeSnapshot&>(model).progress();
        describeProgress(fields, progress);
        describeLayers(fields, progress.network, rounding);
    }

    std::shared_ptr<const Snapshot> readModel(Fields& fields, bool isCheckpoint) override {
        lococode::Progress progress;
        describeProgress(fields, progress);
        lococode::Network& network = progress.network;
        Fields::require(network.columns == std::ssize(dataset_->columns) &&
                            network.units == std::ssize(progress.inUse),
                        "units");
        network = {network.columns, network.units};
        describeLayers(fields, network, Rounding::None);
        data_ = data_ ? data_ : std::make_shared<const LococodeData>(dataset_);
        return std::make_shared<LococodeSnapshot>(
            std::move(progress), isCheckpoint ? RowSample(dataset_->rows) : dataset_->shown, data_);
    }

    void describeOptimiser(Fields& fields, Trainer& trainer) const override {
        describeWhole(fields, dynamic_cast<LococodeTrainer&>(trainer).state(), describeAdam);
    }

private:
    /// Reading takes the rounding from the file.
    void describeLayers(Fields& fields, lococode::Network& network, Rounding rounding) {
        fields("rounding", rounding);
        describeLayer(fields, "in", network.in(), rounding, lastCoarse_.in());
        describeLayer(fields, "out", network.out(), rounding, lastCoarse_.out());
        if (rounding == Rounding::Coarse) {
            lastCoarse_ = network;
        }
    }

    std::shared_ptr<const Dataset> dataset_;
    std::shared_ptr<const LococodeData> data_; ///< made when a model is first read
    lococode::Network lastCoarse_;
};

} // namespace

std::unique_ptr<ModelSchema> lococodeSchema(std::shared_ptr<const Dataset> data) {
    return std::make_unique<LococodeSchema>(std::move(data));
}

} // namespace prunescope
