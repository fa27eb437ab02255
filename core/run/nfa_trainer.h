#pragma once

#include "core/run/settings.h"
#include "core/run/trainer.h"
#include "core/table/dataset.h"

#include <memory>

namespace prunescope {

/// The starts that the settings ask for.
std::vector<Origin> nfaOrigins(const Settings& settings);

/// Nonlinear factor analysis, at its start. The settings must be resolved.
std::unique_ptr<Trainer> makeNfaTrainer(const Dataset& data, const Settings& settings, Origin origin,
                                        int threads, const std::stop_token& stop);

} // namespace prunescope
