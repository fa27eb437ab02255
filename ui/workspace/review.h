#pragma once

#include "core/analyse/fit.h"
#include "core/analyse/run_summary.h"
#include "core/inspect/worth.h"

namespace prunescope::ui {

/// What is measured once a run has ended. It takes a while on a long table, so it follows the last frame.
struct Review {
    RunSummary summary;
    Frame everyRow; ///< the last frame again, with no row left out
    Fit fit;
    Appraisal appraisal;
};

} // namespace prunescope::ui
