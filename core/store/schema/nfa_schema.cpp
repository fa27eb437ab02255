#include "core/methods/nfa/trainer.h"
#include "core/store/number_codes.h"
#include "core/store/schema/model_schema.h"
#include "core/table/dataset.h"

#include <numbers>

// These are found by their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
namespace prunescope::nfa {

static auto namesOf(Start /*any*/) {
    return std::to_array<Named<Start>>(
        {{Start::PrincipalComponents, "pca"}, {Start::NeighbourGraph, "graph"}});
}

static auto namesOf(Phase /*any*/) {
    using enum Phase;
    return std::to_array<Named<Phase>>({{LearnWeights, "learn-weights"},
                                        {LearnSources, "learn-sources"},
                                        {Prune, "prune"},
                                        {Search, "search"},
                                        {LearnMixture, "learn-mixture"},
                                        {Separate, "separate"},
                                        {Converged, "converged"}});
}

static auto namesOf(Proposal::Kind /*any*/) {
    using enum Proposal::Kind;
    return std::to_array<Named<Proposal::Kind>>({{DropUnit, "drop-unit"},
                                                 {DropSource, "drop-source"},
                                                 {Uncurl, "uncurl"},
                                                 {StartLinear, "start-linear"},
                                                 {AddSource, "add-source"}});
}

static void describe(Fields& fields, Roster& roster) {
    fields("awake", roster.awake)("asleep", roster.asleep);
}

static void describe(Fields& fields, Layout& layout) {
    Shape shape = layout.shape();
    Roster units = layout.units();
    Roster sources = layout.sources();
    Index components = layout.components();
    fields("rows", shape.rows)("columns", shape.columns)("units", units)("sources", sources);
    fields("components", components);
    if (fields.isReading()) {
        const auto countOf = [](const Roster& roster) {
            const Roster all(std::ssize(roster.awake) + std::ssize(roster.asleep));
            Fields::require(all.without(roster.awake).without(roster.asleep).awake.empty(), "awake");
            return std::ssize(all.awake);
        };
        Fields::require(components == 0 || components == mixtureComponents, "components");
        layout =
            Layout({shape.rows, shape.columns, countOf(sources), countOf(units)}, units, sources, components);
    }
}

static void describe(Fields& fields, Course& course) {
    fields("start", course.start)("prunes", course.prunes)("phase", course.phase)("holds_priors_wide",
                                                                                  course.holdsPriorsWide);
}

static void describe(Fields& fields, Progress& progress) {
    std::vector<bool> units = progress.usage.units();
    std::vector<bool> sources = progress.usage.sources();
    describe(fields, static_cast<Course&>(progress));
    fields("repeats_warm_up", progress.repeatsWarmUp)("holds_unit_off", progress.holdsUnitOff);
    fields("iteration", progress.iteration)("units_in_use", units)("sources_in_use", sources);
    auto& [kept, refused, leavesCorrelation] = progress.margins;
    fields("kept_by", kept)("refused_by", refused)("leaves_correlation", leavesCorrelation);
    if (fields.isReading()) {
        progress.usage = Usage(units, sources);
    }
}

// The rest of this namespace is the optimiser's.

static void describeMemory(Fields& fields, Descent& descent) {
    fields("optimiser", descent.optimiser)("preconditioner", descent.preconditioner);
    fields("age", descent.age)("recent_costs", descent.recentCosts);
}

static void describe(Fields& fields, Proposal& proposal) {
    fields("kind", proposal.kind)("index", proposal.index);
}

static void describe(Fields& fields, Trial& trial) {
    fields("is_due", trial.isDue)("has_settled", trial.hasSettled)("course", trial.course);
    fields.group("fit", [&fit = trial.fit](Fields& inner) {
        inner("layout", fit.layout);
        inner.group("point", [&point = fit.point](Fields& each) {
            each("position", point.position)("gradient", point.gradient)("cost", point.cost);
        });
        inner.group("evaluation", [&cost = fit.evaluation](Fields& each) {
            each("cost", cost.cost)("misfit", cost.parts.misfit)("sources", cost.parts.sources);
            each("weights", cost.parts.weights)("hyperparameters", cost.parts.hyperparameters);
            each("squares", cost.squares)("output_variance", cost.outputVariance);
        });
        describeMemory(inner, fit);
        Fields::require(fit.point.position.size() == fit.layout.size(), "point");
    });
}

static void describeOptimiser(Fields& fields, State& state) {
    fields.group("fit", [&](Fields& inner) { describeMemory(inner, state.fit); });
    fields("usage", state.usage)("random", state.random)("proposals", state.proposals)("trial", state.trial);
    fields("judges_by_sampling", state.judgesBySampling)("accepted", state.accepted)("additions",
                                                                                     state.additions);
}

} // namespace prunescope::nfa
// NOLINTEND(misc-use-anonymous-namespace)

namespace prunescope {
namespace {

using nfa::Group;

/// A mean is rounded to at most 2^−digits of its own standard deviation, and a log-variance to half that.
/// With 4 digits the cost rises by about 10⁻⁴ nats an unknown. Nothing if the group is exact.
std::optional<int> digitsFor(Group group, Rounding rounding) {
    if (rounding == Rounding::Coarse && group <= Group::s) {
        return 4;
    }
    return rounding == Rounding::Slight && group == Group::s ? std::optional(16) : std::nullopt;
}

/// The largest power of two within 2^−digits of each standard deviation. The reader must find the very same,
/// so this uses no function that a library might round in its own way.
Eigen::ArrayXXd stepsFor(const Eigen::ArrayXXd& logVariances, int digits) {
    constexpr double widestExponent = 40;
    const Eigen::ArrayXXd exponents =
        (logVariances * (std::numbers::log2e / 2)).floor().max(-widestExponent).min(widestExponent);
    return exponents.unaryExpr([digits](double exponent) {
        return std::bit_cast<double>(static_cast<std::int64_t>(exponent + 1023 - digits) << 52U);
    });
}

/// What `earlier` has of a group's means or log-variances, in the shape of `layout`, and 0 where it has
/// nothing.
Eigen::ArrayXXd guessesFrom(const nfa::Layout& earlier, const Eigen::Ref<const Eigen::ArrayXXd>& values,
                            Group group, const nfa::Layout& layout) {
    const nfa::Layout::Place& place = layout.place(group);
    Eigen::ArrayXXd guesses = Eigen::ArrayXXd::Zero(place.rows, place.columns);
    for (Index i = 0; values.rows() == place.rows && i < place.columns; ++i) {
        const Index before = group == Group::s ? earlier.sources().placeOf(layout.sources().awake[i]) : i;
        if (before < values.cols()) {
            guesses.col(i) = values.col(before);
        }
    }
    return guesses;
}

void describeExactly(Fields& fields, const char* name, Eigen::Map<Eigen::ArrayXXd> values) {
    Eigen::ArrayXXd stored;
    if (!fields.isReading()) {
        stored = values;
    }
    fields(name, stored);
    Fields::require(stored.rows() == values.rows() && stored.cols() == values.cols(), name);
    values = stored;
}

void describeGroup(Fields& fields, nfa::Grouped<double> q, Group group, Rounding rounding,
                   nfa::PosteriorView earlier) {
    if (const auto digits = digitsFor(group, rounding)) {
        const nfa::Layout::Place& place = q.layout().place(group);
        describeOnGrid(fields, "log_variance", q.logVariance(group),
                       Eigen::ArrayXXd::Constant(place.rows, place.columns, std::ldexp(0.5, -*digits)),
                       guessesFrom(earlier.layout(), earlier.logVariance(group), group, q.layout()));
        describeOnGrid(fields, "mean", q.mean(group), stepsFor(q.logVariance(group), *digits),
                       guessesFrom(earlier.layout(), earlier.mean(group), group, q.layout()));
        return;
    }
    describeExactly(fields, "mean", q.mean(group));
    if (group <= Group::s) {
        describeExactly(fields, "log_variance", q.logVariance(group));
    }
}

class NfaSchema : public ModelSchema {
public:
    explicit NfaSchema(std::shared_ptr<const Dataset> data) : dataset_(std::move(data)) {}

    void writeModel(Fields& fields, const Snapshot& model, Rounding rounding) override {
        const auto& own = dynamic_cast<const NfaSnapshot&>(model);
        nfa::Posterior q = own.posterior();
        const double share = own.share();
        fields("layout", q.layout)("progress", own.progress())("share", share)("rounding", rounding);
        describeGroups(fields, q, rounding);
    }

    std::shared_ptr<const Snapshot> readModel(Fields& fields, bool isCheckpoint) override {
        nfa::Layout layout;
        nfa::Progress progress;
        double share = 1;
        Rounding rounding = Rounding::None;
        fields("layout", layout)("progress", progress)("share", share)("rounding", rounding);
        const auto [rows, columns, sources, units] = layout.shape();
        const bool hasItsRows =
            isCheckpoint ? rows == dataset_->rows || (rows > 0 && rows == std::ssize(dataset_->sample))
                         : rows == dataset_->shown.size();
        Fields::require(hasItsRows && columns == std::ssize(dataset_->columns) &&
                            units == std::ssize(progress.usage.units()) &&
                            sources == std::ssize(progress.usage.sources()),
                        "layout");
        nfa::Posterior q(layout);
        describeGroups(fields, q, rounding);
        data_ = data_ ? data_ : std::make_shared<const NfaData>(dataset_);
        return std::make_shared<NfaSnapshot>(std::move(q), progress,
                                             isCheckpoint ? RowSample(rows) : dataset_->shown, share, data_);
    }

    void describeOptimiser(Fields& fields, Trainer& trainer) const override {
        describeWhole(fields, dynamic_cast<NfaTrainer&>(trainer).state(), nfa::describeOptimiser);
    }

private:
    void describeGroups(Fields& fields, nfa::Posterior& q, Rounding rounding) {
        const nfa::Posterior nothing{nfa::Layout()};
        const nfa::PosteriorView earlier = (rounding == Rounding::Coarse ? lastCoarse_ : nothing).view();
        fields.group("groups", [&](Fields& groups) {
            for (const Group group : nfa::allGroups) {
                if (group <= Group::s || q.layout.hasMixture()) {
                    groups.group(std::string(nfa::symbol(group)).c_str(), [&](Fields& inner) {
                        describeGroup(inner, q.edit(), group, rounding, earlier);
                    });
                }
            }
        });
        if (rounding == Rounding::Coarse) {
            lastCoarse_ = q;
        }
    }

    std::shared_ptr<const Dataset> dataset_;
    std::shared_ptr<const NfaData> data_; ///< made when a model is first read
    nfa::Posterior lastCoarse_{nfa::Layout()};
};

} // namespace

std::unique_ptr<ModelSchema> nfaSchema(std::shared_ptr<const Dataset> data) {
    return std::make_unique<NfaSchema>(std::move(data));
}

} // namespace prunescope
