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
    bool byTrial = false; ///< it was taken out, and did not fade by itself
};

/// A run's records, one per iteration from 0, and the events in them.
class History {
public:
    void append(Record record);

    const std::vector<Record>& records() const { return records_; }
    const std::vector<UnitEvent>& events() const { return events_; }
    /// Nothing if the unit is in use.
    std::optional<UnitEvent> wentOff(Index unit) const;
    /// The last iteration of the warm-up, so far.
    int warmUpEnd() const { return warmUpEnd_; }
    /// The first iteration under the separating prior. The cost may jump there.
    std::optional<int> separationStart() const { return separationStart_; }

private:
    std::vector<Record> records_;
    std::vector<UnitEvent> events_;
    int warmUpEnd_ = 0;
    std::optional<int> separationStart_;
};

} // namespace prunescope
