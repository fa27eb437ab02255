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

Run::State firstState(const Table& table, const Settings& wanted, const std::stop_token& stop) {
    const Settings settings = resolve(wanted, table);
    requireMemory(settings, table);
    const auto data =
        std::make_shared<const Dataset>(prepareDataset(table, settings.standardise, settings.holdout, stop));
    return {.settings = settings,
            .data = data,
            .origins = specOf(settings.method).origins(settings),
            .outcomes = Outcomes(goodMargin(*data, settings.method))};
}

/// `filling` covers every gap that the model saw. This picks either the held-out cells or the others.
GapFilling partOf(const GapFilling& filling, const Dataset& data, bool wantsHeldOut) {
    GapFilling part;
    auto heldOut = data.heldOut.begin();
    for (Index place = 0, gap = 0; place < std::ssize(data.values); ++place) {
        if (isGap(data.values[place])) {
            const bool isHeldOut = heldOut != data.heldOut.end() && *heldOut == place;
            heldOut += isHeldOut ? 1 : 0;
            if (isHeldOut == wantsHeldOut) {
                part.mean.push_back(filling.mean[gap]);
                part.variance.push_back(filling.variance[gap]);
            }
            ++gap;
        }
    }
    return part;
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

Run::Run(std::shared_ptr<const Table> table, const Settings& settings, const std::stop_token& stop,
         Archive::Budget budget)
    : table_(std::move(table)), state_(firstState(*table_, settings, stop)) {
    shareThreads();
    setBudget(budget);
    const auto began = Clock::now();
    attempts_.emplace(0, begin(0, stop));
    state_.underWay = {state_.begun++};
    state_.spent = Clock::now() - began;
}

Run::Run(std::shared_ptr<const Table> table, const Settings& settings, Fork fork)
    : table_(std::move(table)), state_{resolve(settings, *table_),
                                       fork.start.model->data(),
                                       {Origin()},
                                       Departure{fork.edit, fork.start.iteration}} {
    state_.settings.separate = false;
    const auto resumed = [&](Archive archive) {
        return Attempt(fork.start.model->resume(state_.settings, fork.start.iteration),
                       state_.settings.maxIterations, fork.history, std::move(archive));
    };
    control_ = resumed({});
    attempts_.emplace(0, resumed(std::move(fork.archive)));
    shareThreads();
    attempts_.at(0).edit(fork.edit);
}

Run::Run(std::shared_ptr<const Table> table, State state, std::map<Index, Attempt> attempts,
         std::optional<Attempt> control)
    : table_(std::move(table)), state_(std::move(state)), attempts_(std::move(attempts)),
      control_(std::move(control)) {
    shareThreads();
    setBudget(Archive::usualBudget);
    conclude();
}

QString Run::tryText() const {
    return state_.departure
               ? state_.departure->edit.text() + ", from iteration " + fixedText(state_.departure->iteration)
               : QString();
}

void Run::setBudget(Archive::Budget budget) {
    constexpr double leastBytes = 8e6;
    const double spare =
        availableMemory() - memoryNeeded(state_.settings, data().rows, std::ssize(data().columns));
    budgetEach_ = budget;
    budgetEach_.bytes = std::min(budget.bytes, static_cast<Index>(std::max(leastBytes, spare / 2)));
    // The best so far is kept too. With less than a quarter, there is no room for the landmarks.
    budgetEach_.bytes /= state_.origins.size() == 1 ? 1 : std::min(4, atOnce_ + 1);
    for (auto& [index, attempt] : attempts_) {
        attempt.setBudget(budgetEach_);
    }
}

void Run::adopt(const Settings& settings) {
    Settings allowed = state_.settings;
    allowed.threads = settings.threads;
    allowed.maxIterations =
        state_.separated ? allowed.maxIterations : std::max(allowed.maxIterations, settings.maxIterations);
    allowed.separate = allowed.separate || settings.separate;
    for (const SettingSpec& spec : settingSpecs()) {
        if (spec.appliesTo(state_.settings.method) && spec.valueIn(allowed) != spec.valueIn(settings)) {
            throw InputError("The saved run has --" + toText(spec.flag) + ' ' +
                             spec.valueIn(state_.settings).toVariant().toString() +
                             ", so it cannot go on with " + spec.valueIn(settings).toVariant().toString() +
                             '.');
        }
    }
    if (allowed.maxIterations > state_.settings.maxIterations) {
        for (auto& [index, attempt] : attempts_) {
            attempt.raiseLimit(allowed.maxIterations);
        }
        // Any attempt may have met the old limit, so all are ranked again. Those that were dropped start
        // over.
        state_.outcomes = Outcomes(goodMargin(data(), state_.settings.method));
        state_.underWay = {0};
        state_.begun = 1;
    }
    state_.settings = allowed;
    shareThreads();
    conclude();
}

void Run::shareThreads() {
    threadsEach_ = atOnce_ = 1;
    // Threads go to the rows of a long table, and otherwise to the attempts, which then need memory at once.
    const int rowThreads = threadsForRows(data().rows, state_.settings.threads);
    const auto attemptThreads =
        static_cast<int>(std::min<Index>(std::ssize(state_.origins), state_.settings.threads));
    if (specOf(state_.settings.method).sharesRows && rowThreads >= attemptThreads) {
        threadsEach_ = rowThreads;
    } else {
        atOnce_ = attemptThreads;
    }
    for (auto& [index, attempt] : attempts_) {
        attempt.setThreads(threadsEach_);
    }
    if (control_) {
        control_->setThreads(threadsEach_);
    }
}

Attempt Run::begin(Index attempt, const std::stop_token& stop) const {
    return {specOf(state_.settings.method)
                .makeTrainer(state_.data, state_.settings, state_.origins[attempt], threadsEach_, stop),
            state_.settings.maxIterations,
            {},
            Archive(budgetEach_, data().shown)};
}

bool Run::isDecided() const {
    return state_.origins.size() == 1 ? state_.separated || attempts_.at(0).stopReason().has_value()
                                      : state_.outcomes.all().size() == state_.origins.size();
}

void Run::step(const std::stop_token& stop, Duration slice) {
    const auto began = Clock::now();
    state_.wasStopped = false;
    try {
        throwIfCancelled(stop);
        Attempt& shown = attempts_.at(state_.shown);
        if (control_ && isDecided()) {
            advanceControl(*control_, stop, slice);
        } else if (isDecided() && !state_.separated) {
            shown.separate(stop);
            state_.separated = true;
        } else if (isDecided() || state_.origins.size() == 1) {
            advance(shown, stop, slice);
        } else {
            advanceAttempts(stop, slice);
        }
        conclude();
    } catch (const Cancelled&) {
        stopReason_ = StopReason::Interrupted;
        state_.wasStopped = true;
        state_.shown = state_.outcomes.all().empty() ? state_.shown : state_.outcomes.all().front().attempt;
    }
    state_.spent += Clock::now() - began;
}

void Run::finish(const std::stop_token& stop) {
    while (!stopReason_) {
        step(stop, fullSpeedSlice);
    }
}

void Run::advanceAttempts(const std::stop_token& stop, Duration slice) {
    while (std::ssize(state_.underWay) < atOnce_ && state_.begun < std::ssize(state_.origins)) {
        state_.underWay.push_back(state_.begun++);
    }
    // The threads only read the shared containers. What they make is filed afterwards.
    std::vector<std::optional<Attempt>> fresh(state_.underWay.size());
    std::vector<std::optional<Outcome>> finished(state_.underWay.size());
    forEachChunk(std::ssize(state_.underWay), atOnce_, [&](Index slot, int) {
        const Index index = state_.underWay[slot];
        Attempt& attempt =
            attempts_.contains(index) ? attempts_.at(index) : fresh[slot].emplace(begin(index, stop));
        advance(attempt, stop, slice);
        if (attempt.stopReason()) {
            const Record& last = attempt.history().records().back();
            const auto [cost, error] = attempt.trainer().measuredCost(stop);
            const double discount = attempt.trainer().discount(stop);
            finished[slot] = {index,
                              {cost - discount, error},
                              last.unitsInUse(),
                              last.sourcesInUse(),
                              fillingBy(attempt.trainer(), stop),
                              discount};
        }
    });
    for (std::size_t slot = state_.underWay.size(); slot-- > 0;) {
        if (auto& attempt = fresh[slot]) {
            attempts_.emplace(state_.underWay[slot], std::move(*attempt));
        }
        if (auto& outcome = finished[slot]) {
            std::erase(state_.underWay, outcome->attempt);
            state_.outcomes.add(std::move(*outcome));
        }
    }
    if (isDecided()) {
        state_.outcomes.close();
    }
    for (Index rank = 1; rank < std::ssize(state_.outcomes.all()); ++rank) {
        attempts_.erase(state_.outcomes.all()[rank].attempt);
    }
    state_.shown = state_.underWay.empty() ? state_.outcomes.all().front().attempt : state_.underWay.front();
}

void Run::advanceControl(Attempt& control, const std::stop_token& stop, Duration slice) {
    advance(control, stop, slice);
    if (const auto ended = control.stopReason()) {
        const Estimate with = trainer().fairCost(stop);
        const Estimate without = control.trainer().fairCost(stop);
        state_.comparison = {{with.value - without.value, std::hypot(with.error, without.error)},
                             control.history().records().back().unitInUse,
                             ended == StopReason::Converged && trainer().converged()};
        control_.reset();
    }
}

void Run::conclude() {
    const bool separates =
        state_.settings.separate && !state_.separated && history().records().back().sourcesInUse() > 0;
    stopReason_ =
        isDecided() && !separates && !control_ ? attempts_.at(state_.shown).stopReason() : std::nullopt;
}

void Run::separate() {
    if (stopReason_ != StopReason::Interrupted) {
        state_.settings.separate = true;
        conclude();
    }
}

Frame Run::frame(const RowSample& rows, const std::stop_token& stop) const {
    Frame frame = trainer().snapshot(rows, stop)->frame(history().records().back());
    frame.awaitsControl = awaitsControl() && !stopReason_;
    frame.comparison = state_.comparison;
    frame.stop = stopReason_;
    frame.attempt = state_.shown;
    frame.attempts = std::ssize(state_.origins);
    frame.attemptsFinished = std::ssize(state_.outcomes.all());
    if (state_.settings.restarts > 1 && (isDecided() || stopReason_) && !state_.outcomes.all().empty()) {
        frame.agreement = state_.outcomes.agreement();
    }
    if (stopReason_ || state_.wasStopped) {
        rankSources(frame);
    }
    return frame;
}

Frame Run::frameForFiles(const RowSample& rows, const std::stop_token& stop) const {
    Frame ranked = frame(rows, stop);
    rankSources(ranked);
    return ranked;
}

GapFilling Run::fillingBy(const Trainer& trainer, const std::stop_token& stop) const {
    return std::ranges::any_of(data().values, isGap) ? trainer.filling(stop) : GapFilling();
}

GapFilling Run::filling(const std::stop_token& stop) const {
    return partOf(state_.outcomes.all().size() > 1 ? state_.outcomes.averageFilling()
                                                   : fillingBy(trainer(), stop),
                  data(), false);
}

GapFilling Run::heldOutFilling(const std::stop_token& stop) const {
    return partOf(fillingBy(trainer(), stop), data(), true);
}

} // namespace prunescope
