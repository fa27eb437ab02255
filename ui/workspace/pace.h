#pragma once

#include "core/history/history.h"

#include <chrono>

namespace prunescope::ui {

enum class Pace { Slow, Watch, Full };

/// The least time that the newest iteration stays on screen. Pace never changes a result.
std::chrono::duration<double> dwellTime(Pace pace, const Past& past);

} // namespace prunescope::ui
