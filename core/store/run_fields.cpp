#include "core/store/run_fields.h"

#include "core/base/parallel.h"
#include "core/run/run.h"

// What a saved run holds of a Run and its parts. Enumerations are saved by number, so new values go at their
// ends.
namespace prunescope {

void describe(Fields& fields, Estimate& estimate) {
    fields("value", estimate.value)("error", estimate.error);
}

void describe(Fields& fields, Settings& settings) {
    fields("method", settings.method)("units", settings.units)("sources", settings.sources)(
        "strength", settings.strength);
    fields("seed", settings.seed)("restarts", settings.restarts)("start", settings.start)("t1", settings.t1)(
        "t2", settings.t2);
    fields("holdout", settings.holdout)("prune", settings.prune)("separate", settings.separate);
    fields("max_iterations", settings.maxIterations)("threads", settings.threads)("standardise",
                                                                                  settings.standardise);
    if (fields.isReading()) {
        Fields::require(std::ranges::all_of(settingSpecs(),
                                            [&](const SettingSpec& spec) { return spec.allows(settings); }),
                        "settings");
        settings.threads = std::min(settings.threads, processorCount()); // it may come from a larger machine
    }
}

// These are found by their arguments' namespace, so they cannot be in an unnamed one.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static void describe(Fields& fields, Band& band) {
    fields("low", band.low)("centre", band.centre)("high", band.high);
}

static void describe(Fields& fields, Record& record) {
    fields("method", record.method)("iteration", record.iteration)("stage", record.stage)("cost",
                                                                                          record.cost);
    fields("cost_parts", record.costParts)("strength", record.unitStrength)("signal", record.unitSignal)(
        "share", record.unitShare);
    fields("source_variance", record.sourceVariance)("noise_variance",
                                                     record.noiseVariance)("hyperpriors", record.hyperpriors);
    fields("units", record.unitInUse)("sources", record.sourceInUse);
    fields("removed_unit", record.removedUnit)("removed_source", record.removedSource)("is_edit",
                                                                                       record.isEdit);
    fields.added("sample_rows", record.sampleRows);
    const std::size_t units = record.unitInUse.size();
    Fields::require(record.unitStrength.size() == units && record.unitSignal.size() == units &&
                        record.unitShare.size() == units,
                    "records");
}

static void describe(Fields& fields, Outcome& outcome) {
    fields("attempt", outcome.attempt)("cost", outcome.cost)("units", outcome.units)("sources",
                                                                                     outcome.sources);
    fields("gap_means", outcome.gaps.mean)("gap_variances", outcome.gaps.variance);
}

static void describe(Fields& fields, Comparison& comparison) {
    fields("cost_change", comparison.costChange)("control_units", comparison.controlUnits)(
        "both_settled", comparison.bothSettled);
}

static void describe(Fields& fields, Departure& departure) {
    fields("kind", departure.edit.kind)("unit", departure.edit.unit)("count", departure.edit.count)(
        "iteration", departure.iteration);
}
// NOLINTEND(misc-use-anonymous-namespace)

void History::describe(Fields& fields) {
    std::vector<Record> records;
    fields("records", fields.isReading() ? records : records_);
    for (Record& record : records) { // the events follow from them
        Fields::require(record.iteration == std::ssize(records_), "records");
        append(std::move(record));
    }
    Fields::require(!records_.empty(), "records");
}

void Archive::describe(Fields& fields, const Trainer& trainer) {
    fields("budget", budget_)("row_step", rowStep_);
    for (const auto& [name, each] : {std::pair{"moments", &moments_}, {"checkpoints", &checkpoints_}}) {
        fields.groups(name, std::ssize(each->list), [&, shelf = each](Fields& inner, Index i) {
            Moment moment = inner.isReading() ? Moment() : shelf->list[i];
            inner("iteration", moment.iteration);
            inner.shared("model", moment.model, [&] { return trainer.blankSnapshot(); });
            if (inner.isReading()) {
                shelf->add(std::move(moment));
            }
        });
    }
}

void Attempt::describe(Fields& fields, std::optional<Index> mostBytes) {
    fields("trainer", *trainer_)("history", history_)("allowance", allowance_);
    fields("last_iteration", lastIteration_)("ever_hit_limit", everHitLimit_);
    fields.group("archive", [&](Fields& inner) {
        inner.isReading() ? archive_.describe(inner, *trainer_)
                          : archive_.toSave(*trainer_, history_, mostBytes).describe(inner, *trainer_);
    });
    Fields::require(std::ranges::all_of(archive_.moments(),
                                        [this](const Moment& moment) {
                                            return moment.iteration >= 0 &&
                                                   moment.iteration < std::ssize(history_.records());
                                        }),
                    "moments");
}

Run Run::read(std::shared_ptr<const Table> table, Fields& fields) {
    Settings settings;
    fields("settings", settings);
    Run run(std::move(table), settings, Blank(), {});
    run.describe(fields, {});
    Fields::require(run.attempts_.contains(run.shown_), "attempts");
    run.conclude();
    return run;
}

void Run::write(Fields& fields, std::optional<Index> mostBytes) const {
    fields("settings", settings_);
    const_cast<Run*>(this)->describe(fields, mostBytes); // writing changes nothing
}

void Run::describe(Fields& fields, std::optional<Index> mostBytes) {
    std::vector<Outcome> outcomes = outcomes_.all();
    double seconds = spent_.count();
    bool hasControl = control_.has_value();
    fields("departure", departure_)("budget_each", budgetEach_)("under_way",
                                                                underWay_)("begun", begun_)("shown", shown_);
    fields("outcomes", outcomes)("comparison", comparison_)("separated", separated_)("seconds", seconds)(
        "has_control", hasControl);
    bool isStopped = stopReason_ == StopReason::Interrupted || wasSavedStopped_;
    fields.added("stopped", isStopped);
    const auto blank = [this] {
        return Attempt(specOf(settings_.method).blankTrainer(data_, settings_, threadsEach_));
    };
    if (fields.isReading()) {
        origins_.resize(departure_ ? 1 : origins_.size());
        shareThreads();
        std::ranges::for_each(outcomes, [this](Outcome& outcome) { outcomes_.add(std::move(outcome)); });
        spent_ = Duration(seconds);
        wasSavedStopped_ = isStopped;
        control_ = hasControl ? std::optional(blank()) : std::nullopt;
    }
    fields.groups("attempts", std::ssize(attempts_), [&](Fields& inner, Index i) {
        Index index = inner.isReading() ? 0 : std::next(attempts_.begin(), i)->first;
        inner("index", index);
        Fields::require(index >= 0 && index < std::ssize(origins_), "attempts");
        (inner.isReading() ? attempts_.emplace(index, blank()).first->second : attempts_.at(index))
            .describe(inner, mostBytes);
    });
    if (control_) {
        fields.group("control",
                     [&, &control = *control_](Fields& inner) { control.describe(inner, mostBytes); });
    }
}

} // namespace prunescope
