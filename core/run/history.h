#pragma once

#include "core/run/frame.h"

#include <optional>
#include <vector>

namespace prunescope {

/// A unit going off or coming back.
struct UnitEvent {
    int iteration = 0;
    Index unit = 0;
    bool inUse = false;
};

/// A run's records, one per iteration from 0, and the events in them.
class History {
public:
    void append(Record record);

    const std::vector<Record>& records() const { return records_; }
    const std::vector<UnitEvent>& events() const { return events_; }
    /// When the unit last went off; nothing if it is in use.
    std::optional<int> offSince(Index unit) const;
    /// The last iteration of the warm-up, so far.
    int warmUpEnd() const { return warmUpEnd_; }

private:
    std::vector<Record> records_;
    std::vector<UnitEvent> events_;
    int warmUpEnd_ = 0;
};

} // namespace prunescope
