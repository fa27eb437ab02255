#pragma once

#include "core/methods/nfa/posterior.h"
#include "core/model/trainer.h"

#include <vector>

namespace prunescope {

/// NFA's entries in model.json, with the sources in the given order.
ModelJson nfaModelJson(nfa::PosteriorView q, const std::vector<Index>& sourceOrder);

} // namespace prunescope
