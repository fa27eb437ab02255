#pragma once

#include "core/model/record.h"

#include <span>

namespace prunescope {

/// A unit or source going off or coming on.
struct Event {
    enum class Kind { Faded, RemovedByTrial, HeldOff, CameBack, Revived, Added };

    int iteration = 0;
    Part part = Part::Unit;
    Index index = 0;
    Kind kind = Kind::Faded;

    // A unit's life begins when the run starts, or when the user last brought it in.
    int lifeStart = 0;
    int lastHealthy = 0; ///< the last iteration of that life with more than half its peak share
    int peak = 0;
    double peakShare = 0;

    bool isOff() const { return kind <= Kind::HeldOff; }
    /// "faded", "removed by trial", "came back" …
    std::string_view how() const;
};

/// A history as it stood at one iteration. It lasts until that history changes.
struct Past {
    std::span<const Record> records; ///< one per iteration from 0
    std::span<const Event> events;

    const Record& now() const { return records.back(); }
    /// Nothing if it is in use.
    std::optional<Event> wentOff(Index index, Part part = Part::Unit) const;
    /// The first iteration that has this unit.
    int birthOf(Index unit) const;
    /// The last iteration of the warm-up, so far.
    int warmUpEnd() const;
    /// The first iteration under the separating prior. The cost may jump there.
    std::optional<int> separationStart() const;
};

/// A run's records, one per iteration from 0, and the events in them.
class History {
public:
    static constexpr Index landmarksPerEvent = 3;

    History() = default;
    explicit History(const Past& past);

    void append(Record record);

    const std::vector<Record>& records() const { return records_; }
    Past all() const { return {records_, events_}; }
    Past upTo(int iteration) const;
    /// The iterations that someone may want to see again, in order: those at and before each event, and each
    /// unit's last healthy one.
    std::vector<int> landmarks() const;
    /// The iterations at which the events' peak shares were reached, and each unit's so far.
    std::vector<int> peaks() const;
    Index bytes() const { return bytes_; }

private:
    void noteUnit(const Record& now, Index unit);

    std::vector<Record> records_;
    std::vector<Event> events_;
    std::vector<Event> lives_; ///< of each unit, so far
    Index bytes_ = 0;
};

} // namespace prunescope
