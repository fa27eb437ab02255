#include "ui/workspace/pace.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {
namespace {

using namespace std::chrono_literals;

/// Whether a unit that is still in use has lost half its strength in the last few iterations.
bool someUnitIsFading(std::span<const Record> records) {
    const Record& now = records.back();
    const Record& before = records[std::max(0, now.iteration - 10)];
    for (Index unit = 0; unit < before.units(); ++unit) {
        if (now.unitInUse[unit] && now.unitStrength[unit] < before.unitStrength[unit] / 2) {
            return true;
        }
    }
    return false;
}

std::chrono::duration<double> watchTime(const Past& past) {
    const Record& now = past.now();
    if (now.stage <= Stage::Grace) {
        return 12ms;
    }
    // A run of tens of thousands of iterations should not take minutes.
    const auto brief = 2ms * std::min(1.0, 2000.0 / now.iteration);
    if (now.stage != Stage::Pruning) {
        return brief;
    }
    const int latest = past.events.empty() ? past.warmUpEnd() : past.events.back().iteration;
    if (latest == now.iteration) {
        // Each unit gets a moment of its own, but a hundred of them should not take minutes.
        return 450ms * std::min(1.0, 20.0 / static_cast<double>(now.unitInUse.size()));
    }
    // Slow while units are going off, and ever quicker as the run goes quiet.
    const double quiet = someUnitIsFading(past.records) ? 0 : now.iteration - latest;
    return 28ms * std::exp(-std::pow(quiet / 25, 2)) + brief;
}

} // namespace

std::chrono::duration<double> dwellTime(Pace pace, const Past& past) {
    const std::chrono::duration<double> least =
        past.now().iteration < past.now().spec().formative ? 55ms : 0ms;
    return pace == Pace::Full ? 0s : std::max(least, watchTime(past)) * (pace == Pace::Slow ? 4 : 1);
}

} // namespace prunescope::ui
