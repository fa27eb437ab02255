#include "core/run/history.h"

#include <algorithm>

namespace prunescope {

void History::append(Record record) {
    if (!records_.empty()) {
        const Record& last = records_.back();
        for (Index unit = 0; unit < std::ssize(record.unitInUse); ++unit) {
            if (record.unitInUse[unit] != last.unitInUse[unit]) {
                events_.push_back({record.iteration, unit, record.unitInUse[unit]});
            }
        }
        warmUpEnd_ = last.warmingUp ? record.iteration : warmUpEnd_;
    }
    records_.push_back(std::move(record));
}

std::optional<int> History::offSince(Index unit) const {
    const auto latest = std::ranges::find(events_.rbegin(), events_.rend(), unit, &UnitEvent::unit);
    return latest == events_.rend() || latest->inUse ? std::nullopt : std::optional(latest->iteration);
}

} // namespace prunescope
