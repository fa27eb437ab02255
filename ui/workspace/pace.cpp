#include "ui/workspace/pace.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {
namespace {

using namespace std::chrono_literals;

/// Whether a unit that is still in use has lost half its strength in the last few iterations.
bool someUnitIsFading(const std::vector<Record>& records) {
    const Record& now = records.back();
    const Record& before = records[std::max(0, now.iteration - 10)];
    for (std::size_t unit = 0; unit < now.unitInUse.size(); ++unit) {
        if (now.unitInUse[unit] && now.unitStrength[unit] < before.unitStrength[unit] / 2) {
            return true;
        }
    }
    return false;
}

std::chrono::duration<double> watchTime(const History& history) {
    const Record& now = history.records().back();
    if (now.stage == Stage::WarmUp) {
        return 12ms;
    }
    if (now.stage != Stage::Pruning) {
        return 2ms;
    }
    const auto& events = history.events();
    const int latest = events.empty() ? history.warmUpEnd() : events.back().iteration;
    if (latest == now.iteration) {
        // Each unit gets a moment of its own, but a hundred of them should not take minutes.
        return 450ms * std::min(1.0, 20.0 / static_cast<double>(now.unitInUse.size()));
    }
    // Slow while units are going off, and ever quicker as the run goes quiet.
    const double quiet = someUnitIsFading(history.records()) ? 0 : now.iteration - latest;
    return 28ms * std::exp(-std::pow(quiet / 25, 2)) + 2ms;
}

} // namespace

std::chrono::duration<double> dwellTime(Pace pace, const History& history) {
    return pace == Pace::Full ? 0s : watchTime(history) * (pace == Pace::Slow ? 4 : 1);
}

} // namespace prunescope::ui
