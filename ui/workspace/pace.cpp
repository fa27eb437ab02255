#include "ui/workspace/pace.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {
namespace {

using namespace std::chrono_literals;

std::chrono::duration<double> watchTime(const History& history) {
    const Record& now = history.records().back();
    if (now.warmingUp) {
        return 12ms;
    }
    const auto& events = history.events();
    const int latest = events.empty() ? history.warmUpEnd() : events.back().iteration;
    if (latest == now.iteration) {
        // Each unit gets a moment of its own, but a hundred of them should not take minutes.
        return 450ms * std::min(1.0, 20.0 / static_cast<double>(now.unitInUse.size()));
    }
    // Slow while units are going off, then ever quicker as the run goes quiet or grows long.
    const double quiet = now.iteration - latest;
    const double age = now.iteration - history.warmUpEnd();
    return 35ms * std::exp(-std::pow(quiet / 60, 2)) / (1 + std::pow(age / 400, 2)) + 1ms;
}

} // namespace

std::chrono::duration<double> dwellTime(Pace pace, const History& history) {
    return pace == Pace::Full ? 0s : watchTime(history) * (pace == Pace::Slow ? 4 : 1);
}

} // namespace prunescope::ui
