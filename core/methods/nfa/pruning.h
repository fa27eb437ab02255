#pragma once

#include "core/methods/nfa/cost.h"
#include "core/methods/nfa/outputs.h"

#include <vector>

namespace prunescope::nfa {

/// Some units and some sources.
struct Parts {
    std::vector<Index> units{};
    std::vector<Index> sources{};

    bool empty() const { return units.empty() && sources.empty(); }
};

/// Those that are awake but have faded so far that they will not come back.
Parts fadedParts(PosteriorView q);

/// Takes dead parts out of the loop over rows. Their weights go to their priors.
Posterior putToSleep(PosteriorView q, const Parts& parts);

/// With the faded parts asleep, and every source too if that leaves no unit.
Posterior withoutFaded(PosteriorView q);

/// With every part asleep and dead, so that each column is noise of its own.
Posterior emptied(PosteriorView q, const Observations& data);

/// Takes a live unit out, and hands its output to the others by least squares.
Posterior removeUnit(PosteriorView q, Index unit, const OutputMoments& outputs);

/// Takes a live source out, and hands what it explained to the noise.
Posterior removeSource(PosteriorView q, Index source, const Observations& data, CostFunction<float>& cost,
                       const std::stop_token& stop);

/// For each unit, the nats by which the misfit rises if it goes and the others make up for it by least
/// squares. `counts` are each column's observed cells, in the whole table even if q holds only some of its
/// rows.
Eigen::ArrayXd fitLostWithout(PosteriorView q, const Eigen::ArrayXd& counts, const OutputMoments& outputs);

/// The units that are awake, starting with the one whose loss the others can best make up.
std::vector<Index> unitsByExpendability(PosteriorView q, const Observations& data,
                                        const OutputMoments& outputs);

} // namespace prunescope::nfa
