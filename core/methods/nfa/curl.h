#pragma once

#include "core/base/random.h"
#include "core/methods/nfa/descent.h"

#include <optional>
#include <stop_token>

// In a wide table a source is cheap beside a unit's weights. The fit can then settle with a source for each
// bend of the surface, and no single one of them can be taken out.
namespace prunescope::nfa {

/// Whether the table is wide enough for that, and long enough to tell.
bool mayBeCurled(PosteriorView q);

/// A new start with every unit, and with only those leading principal components that are no curve of earlier
/// ones. Nothing unless they are fewer than q's sources.
std::optional<Posterior> uncurledStart(PosteriorView q, const Observations& data, Random random,
                                       const std::stop_token& stop);

/// How much more `trial` costs than `kept`, if its weights cost the same, or more in proportion to its units.
/// With a source for each unit, a fit can mix its units until their weights are independent, as the prior and
/// the posterior take them to be. That saves nats for every column without describing the rows any better.
double costAtEqualPrices(const Descent& trial, const Descent& kept);

/// The same model, whose strongest units and sources have the numbers of the strongest in `other`. So when it
/// takes that one's place, those that were off stay off.
Posterior renumberedAs(PosteriorView other, PosteriorView q);

} // namespace prunescope::nfa
