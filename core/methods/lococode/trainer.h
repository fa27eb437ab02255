#pragma once

#include "core/model/settings.h"
#include "core/model/trainer.h"
#include "core/table/dataset.h"

namespace prunescope {

namespace lococode {
struct Progress;
} // namespace lococode

/// Its traits, defaults and words.
extern const MethodSpec lococodeSpec;

struct LococodeData;

std::vector<Origin> lococodeOrigins(const Settings& settings);

double lococodeAttemptBytes(const Settings& settings, Index rows, Index columns);

std::unique_ptr<Trainer> makeLococodeTrainer(const Dataset& data, const Settings& settings, Origin origin,
                                             int threads, const std::stop_token& stop);

std::unique_ptr<Trainer> blankLococodeTrainer(const Dataset& data, const Settings& settings, int threads);

std::unique_ptr<Trainer> resumeLococodeTrainer(std::shared_ptr<const LococodeData> data,
                                               const Settings& settings, const lococode::Progress& progress);

} // namespace prunescope
