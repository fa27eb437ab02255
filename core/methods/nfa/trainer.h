#pragma once

#include "core/model/settings.h"
#include "core/model/trainer.h"
#include "core/table/dataset.h"

#include <memory>

namespace prunescope {

namespace nfa {
struct Posterior;
struct Progress;
} // namespace nfa

/// Its traits, defaults and words.
extern const MethodSpec nfaSpec;

/// The starts that the settings ask for.
std::vector<Origin> nfaOrigins(const Settings& settings);

double nfaAttemptBytes(const Settings& settings, Index rows, Index columns);

/// Nonlinear factor analysis, at its start. The settings must be resolved.
std::unique_ptr<Trainer> makeNfaTrainer(const Dataset& data, const Settings& settings, Origin origin,
                                        int threads, const std::stop_token& stop);

std::unique_ptr<Trainer> blankNfaTrainer(const Dataset& data, const Settings& settings, int threads);

std::unique_ptr<Trainer> resumeNfaTrainer(const Dataset& data, const Settings& settings,
                                          const nfa::Posterior& q, const nfa::Progress& progress,
                                          int threads);

} // namespace prunescope
