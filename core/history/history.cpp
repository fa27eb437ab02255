#include "core/history/history.h"

#include <algorithm>

namespace prunescope {
namespace {

using Kind = Event::Kind;

Index bytesOf(const Record& record) {
    constexpr Index perVector = 24; // what the heap adds
    return static_cast<Index>(sizeof(Record)) + 7 * perVector + 17 * record.units() +
           9 * std::ssize(record.sourceVariance) + 8 * std::ssize(record.noiseVariance);
}

Kind changeOf(bool isOn, bool byUser, bool byTrial) {
    if (byUser) {
        return isOn ? Kind::Revived : Kind::HeldOff;
    }
    if (isOn) {
        return Kind::CameBack;
    }
    return byTrial ? Kind::RemovedByTrial : Kind::Faded;
}

/// The first iteration at which `holds` no longer does, or the one after the last.
int endOf(std::span<const Record> records, const auto& holds) {
    return static_cast<int>(std::ranges::partition_point(records, holds) - records.begin());
}

} // namespace

std::string_view Event::how() const {
    constexpr auto words = std::to_array<std::string_view>(
        {"faded", "removed by trial", "held off", "came back", "brought back", "added"});
    return words.at(static_cast<std::size_t>(kind));
}

std::optional<Event> Past::wentOff(Index index, Part part) const {
    std::optional<Event> off;
    for (const Event& event : events) {
        if (event.part == part && event.index == index) {
            off = event.isOff() ? std::optional(event) : std::nullopt;
        }
    }
    return off;
}

int Past::birthOf(Index unit) const {
    return endOf(records, [unit](const Record& record) { return record.units() <= unit; });
}

int Past::warmUpEnd() const {
    return std::min(now().iteration,
                    endOf(records, [](const Record& record) { return record.stage == Stage::WarmUp; }));
}

std::optional<int> Past::separationStart() const {
    const int start = endOf(records, [](const Record& record) { return record.stage != Stage::Separation; });
    return start < std::ssize(records) ? std::optional(start) : std::nullopt;
}

History::History(const Past& past) {
    for (const Record& record : past.records) {
        append(record);
    }
}

void History::append(Record record) {
    lives_.resize(record.units());
    for (Index unit = 0; unit < record.units(); ++unit) {
        noteUnit(record, unit);
    }
    // An autoencoder's codes go off with their units, which is no news of its own.
    const Index sources =
        records_.empty() || record.spec().isAutoencoder ? 0 : std::ssize(record.sourceInUse);
    for (Index source = 0; source < sources; ++source) {
        if (const bool isOn = record.sourceInUse[source]; isOn != records_.back().sourceInUse[source]) {
            events_.push_back({record.iteration, Part::Source, source,
                               changeOf(isOn, false, record.removedSource == source)});
        }
    }
    bytes_ += bytesOf(record);
    records_.push_back(std::move(record));
}

void History::noteUnit(const Record& now, Index unit) {
    const bool isOn = now.unitInUse[unit];
    const bool isNew = !records_.empty() && unit >= records_.back().units();
    const bool changes = isNew || (!records_.empty() && isOn != records_.back().unitInUse[unit]);
    Event& life = lives_[unit];
    if (changes && isOn && now.isEdit) {
        life = {.lifeStart = now.iteration, .lastHealthy = now.iteration};
    }
    if (now.unitShare[unit] > life.peakShare) {
        life.peak = now.iteration;
        life.peakShare = now.unitShare[unit];
    }
    if (isOn && now.unitShare[unit] > life.peakShare / 2) {
        life.lastHealthy = now.iteration;
    }
    if (changes) {
        life.iteration = now.iteration;
        life.index = unit;
        life.kind = isNew ? Kind::Added : changeOf(isOn, now.isEdit, now.removedUnit == unit);
        events_.push_back(life);
    }
}

Past History::upTo(int iteration) const {
    return {std::span(records_).first(iteration + 1),
            {events_.begin(), std::ranges::upper_bound(events_, iteration, {}, &Event::iteration)}};
}

std::vector<int> History::peaks() const {
    std::vector<int> iterations;
    std::ranges::transform(events_, std::back_inserter(iterations), &Event::peak);
    std::ranges::transform(lives_, std::back_inserter(iterations), &Event::peak);
    return iterations;
}

std::vector<int> History::landmarks() const {
    std::vector<int> marks{all().warmUpEnd(), all().separationStart().value_or(1) - 1};
    for (const Event& event : events_) {
        marks.insert(marks.end(), {event.lastHealthy, event.iteration - 1, event.iteration});
    }
    std::ranges::transform(lives_, std::back_inserter(marks), &Event::lastHealthy);
    std::ranges::sort(marks);
    return marks;
}

} // namespace prunescope
