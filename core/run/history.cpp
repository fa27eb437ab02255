#include "core/run/history.h"

#include <algorithm>

namespace prunescope {

void History::append(Record record) {
    if (!records_.empty()) {
        const Record& last = records_.back();
        for (Index unit = 0; unit < std::ssize(record.unitInUse); ++unit) {
            if (record.unitInUse[unit] != last.unitInUse[unit]) {
                events_.push_back(
                    {record.iteration, unit, record.unitInUse[unit], record.removedUnit == unit});
            }
        }
        warmUpEnd_ = last.stage == Stage::WarmUp ? record.iteration : warmUpEnd_;
        if (record.stage == Stage::Separation && !separationStart_) {
            separationStart_ = record.iteration;
        }
    }
    records_.push_back(std::move(record));
}

std::optional<UnitEvent> History::wentOff(Index unit) const {
    const auto latest = std::ranges::find(events_.rbegin(), events_.rend(), unit, &UnitEvent::unit);
    return latest == events_.rend() || latest->inUse ? std::nullopt : std::optional(*latest);
}

} // namespace prunescope
