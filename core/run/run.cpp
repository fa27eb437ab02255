#include "core/run/run.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/run/memory.h"

#include <algorithm>
#include <cmath>

namespace prunescope {
namespace {

using Clock = std::chrono::steady_clock;

bool isGap(double cell) {
    return std::isnan(cell);
}

double goodMargin(const Dataset& data, Method method) {
    const auto cells =
        static_cast<double>(std::ssize(data.values) - std::ranges::count_if(data.values, isGap));
    return specOf(method).goodMargin(cells, data.rows);
}

Settings affordable(const Settings& settings, const Table& table) {
    const Settings resolved = resolve(settings, table);
    requireMemory(resolved, table);
    return resolved;
}

/// A code keeps the number of its unit. Unused sources keep their order, since their relevance is only noise.
void rankSources(Frame& frame) {
    if (!frame.record.spec().isAutoencoder) {
        std::ranges::stable_sort(frame.sources, std::greater{}, [](const SourceEstimate& source) {
            return source.inUse ? source.relevance : -1;
        });
    }
}

void advance(Attempt& attempt, const std::stop_token& stop, Run::Duration slice) {
    const auto end = Clock::now() + slice;
    for (bool first = true; !attempt.stopReason() && (first || Clock::now() < end); first = false) {
        attempt.step(stop);
    }
}

} // namespace

Run::Run(std::shared_ptr<const Table> table, const Settings& settings, Blank /*blank*/,
         const std::stop_token& stop)
    : table_(std::move(table)), settings_(affordable(settings, *table_)),
      data_(prepareDataset(*table_, settings_.standardise, stop)),
      origins_(specOf(settings_.method).origins(settings_)), outcomes_(goodMargin(data_, settings_.method)) {}

Run::Run(std::shared_ptr<const Table> table, const Settings& settings, const std::stop_token& stop,
         Index budget)
    : Run(std::move(table), settings, Blank(), stop) {
    shareThreads();
    setBudget(budget);
    const auto began = Clock::now();
    attempts_.emplace(0, begin(0, stop));
    underWay_ = {begun_++};
    spent_ = Clock::now() - began;
}

Run::Run(std::shared_ptr<const Table> table, const Settings& settings, Fork fork)
    : table_(std::move(table)), settings_(resolve(settings, *table_)),
      data_(prepareDataset(*table_, settings_.standardise)), origins_(1),
      departure_({fork.edit, fork.start.iteration}) {
    settings_.separate = false;
    shareThreads();
    const auto resumed = [&](Archive archive) {
        return Attempt(fork.start.model->resume(data_, settings_, fork.start.iteration, threadsEach_),
                       settings_.maxIterations, fork.history, std::move(archive));
    };
    control_ = resumed({});
    attempts_.emplace(0, resumed(std::move(fork.archive))).first->second.edit(fork.edit);
}

QString Run::tryText() const {
    return departure_ ? departure_->edit.text() + ", from iteration " + fixedText(departure_->iteration)
                      : QString();
}

void Run::setBudget(Index budget) {
    // The best so far is kept too. With less than a quarter, there is no room for the landmarks.
    budgetEach_ = origins_.size() == 1 ? budget : budget / std::min(4, atOnce_ + 1);
    for (auto& [index, attempt] : attempts_) {
        attempt.setBudget(budgetEach_);
    }
}

void Run::adopt(const Settings& settings) {
    Settings allowed = settings_;
    allowed.threads = settings.threads;
    allowed.maxIterations =
        separated_ ? allowed.maxIterations : std::max(allowed.maxIterations, settings.maxIterations);
    allowed.separate = allowed.separate || settings.separate;
    for (const SettingSpec& spec : settingSpecs()) {
        if (spec.appliesTo(settings_.method) && spec.valueIn(allowed) != spec.valueIn(settings)) {
            throw InputError("The saved run has --" + toText(spec.flag) + ' ' +
                             spec.valueIn(settings_).toVariant().toString() + ", so it cannot go on with " +
                             spec.valueIn(settings).toVariant().toString() + '.');
        }
    }
    if (allowed.maxIterations > settings_.maxIterations) {
        for (auto& [index, attempt] : attempts_) {
            attempt.raiseLimit(allowed.maxIterations);
        }
        // Any attempt may have met the old limit, so all are ranked again. Those that were dropped start
        // over.
        outcomes_ = Outcomes(goodMargin(data_, settings_.method));
        underWay_ = {0};
        begun_ = 1;
    }
    settings_ = allowed;
    shareThreads();
    conclude();
}

void Run::shareThreads() {
    threadsEach_ = atOnce_ = 1;
    // Threads go to the rows of a long table, and otherwise to the attempts, which then need memory at once.
    const int rowThreads = threadsForRows(data_.rows, settings_.threads);
    const auto attemptThreads = static_cast<int>(std::min<Index>(std::ssize(origins_), settings_.threads));
    if (specOf(settings_.method).sharesRows && rowThreads >= attemptThreads) {
        threadsEach_ = rowThreads;
    } else {
        atOnce_ = attemptThreads;
    }
}

Attempt Run::begin(Index attempt, const std::stop_token& stop) const {
    return {specOf(settings_.method).makeTrainer(data_, settings_, origins_[attempt], threadsEach_, stop),
            settings_.maxIterations,
            {},
            Archive(budgetEach_, data_.rows)};
}

bool Run::isDecided() const {
    return origins_.size() == 1 ? separated_ || attempts_.at(0).stopReason().has_value()
                                : outcomes_.all().size() == origins_.size();
}

void Run::step(const std::stop_token& stop, Duration slice) {
    const auto began = Clock::now();
    wasSavedStopped_ = false;
    try {
        throwIfCancelled(stop);
        Attempt& shown = attempts_.at(shown_);
        if (control_ && isDecided()) {
            advanceControl(*control_, stop, slice);
        } else if (isDecided() && !separated_) {
            shown.separate(stop);
            separated_ = true;
        } else if (isDecided() || origins_.size() == 1) {
            advance(shown, stop, slice);
        } else {
            advanceAttempts(stop, slice);
        }
        conclude();
    } catch (const Cancelled&) {
        stopReason_ = StopReason::Interrupted;
        shown_ = outcomes_.all().empty() ? shown_ : outcomes_.all().front().attempt;
    }
    spent_ += Clock::now() - began;
}

void Run::finish(const std::stop_token& stop) {
    while (!stopReason_) {
        step(stop, fullSpeedSlice);
    }
}

void Run::advanceAttempts(const std::stop_token& stop, Duration slice) {
    while (std::ssize(underWay_) < atOnce_ && begun_ < std::ssize(origins_)) {
        underWay_.push_back(begun_++);
    }
    // The threads only read the shared containers. What they make is filed afterwards.
    std::vector<std::optional<Attempt>> fresh(underWay_.size());
    std::vector<std::optional<Outcome>> finished(underWay_.size());
    forEachChunk(std::ssize(underWay_), atOnce_, [&](Index slot, int) {
        const Index index = underWay_[slot];
        Attempt& attempt =
            attempts_.contains(index) ? attempts_.at(index) : fresh[slot].emplace(begin(index, stop));
        advance(attempt, stop, slice);
        if (attempt.stopReason()) {
            const Record& last = attempt.history().records().back();
            finished[slot] = {index, attempt.trainer().comparableCost(stop), last.unitsInUse(),
                              last.sourcesInUse(), fillingBy(attempt.trainer(), stop)};
        }
    });
    for (std::size_t slot = underWay_.size(); slot-- > 0;) {
        if (auto& attempt = fresh[slot]) {
            attempts_.emplace(underWay_[slot], std::move(*attempt));
        }
        if (auto& outcome = finished[slot]) {
            std::erase(underWay_, outcome->attempt);
            outcomes_.add(std::move(*outcome));
        }
    }
    for (Index rank = 1; rank < std::ssize(outcomes_.all()); ++rank) {
        attempts_.erase(outcomes_.all()[rank].attempt);
    }
    shown_ = underWay_.empty() ? outcomes_.all().front().attempt : underWay_.front();
}

void Run::advanceControl(Attempt& control, const std::stop_token& stop, Duration slice) {
    advance(control, stop, slice);
    if (const auto ended = control.stopReason()) {
        const Estimate with = trainer().comparableCost(stop);
        const Estimate without = control.trainer().comparableCost(stop);
        comparison_ = {{with.value - without.value, std::hypot(with.error, without.error)},
                       control.history().records().back().unitInUse,
                       ended == StopReason::Converged && trainer().converged()};
        control_.reset();
    }
}

void Run::conclude() {
    const bool separates = settings_.separate && !separated_ && history().records().back().sourcesInUse() > 0;
    stopReason_ = isDecided() && !separates && !control_ ? attempts_.at(shown_).stopReason() : std::nullopt;
}

void Run::separate() {
    if (stopReason_ != StopReason::Interrupted) {
        settings_.separate = true;
        conclude();
    }
}

Frame Run::frame(Index rows, const std::stop_token& stop) const {
    Frame frame = trainer().snapshot(piecesOf(table_->rows, rows), stop)->frame(history().records().back());
    frame.awaitsControl = awaitsControl() && !stopReason_;
    frame.comparison = comparison_;
    frame.stop = stopReason_;
    frame.attempt = shown_;
    frame.attempts = std::ssize(origins_);
    frame.attemptsFinished = std::ssize(outcomes_.all());
    if (settings_.restarts > 1 && (isDecided() || stopReason_) && !outcomes_.all().empty()) {
        frame.agreement = outcomes_.agreement();
    }
    if (stopReason_ || wasSavedStopped_) {
        rankSources(frame);
    }
    return frame;
}

Frame Run::frameForFiles(Index rows, const std::stop_token& stop) const {
    Frame ranked = frame(rows, stop);
    rankSources(ranked);
    return ranked;
}

GapFilling Run::fillingBy(const Trainer& trainer, const std::stop_token& stop) const {
    return std::ranges::any_of(data_.values, isGap) ? trainer.filling(stop) : GapFilling();
}

GapFilling Run::filling(const std::stop_token& stop) const {
    return holdout_.ofRealGaps(data_, outcomes_.all().size() > 1 ? outcomes_.averageFilling()
                                                                 : fillingBy(trainer(), stop));
}

std::optional<HoldoutScore> Run::holdoutScore(const std::stop_token& stop) const {
    return settings_.holdout > 0 ? holdout_.score(data_, fillingBy(trainer(), stop),
                                                  history().records().back().sourcesInUse(), stop)
                                 : std::nullopt;
}

} // namespace prunescope
