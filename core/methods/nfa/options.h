#pragma once

#include "core/base/index.h"

namespace prunescope::nfa {

/// The constants of the schedule, the search and the judge. Each heuristic can be switched off, to measure
/// what it is worth.
struct Options {
    // The schedule, in steps.
    int weightSteps = 30;
    int graphWeightSteps =
        200; ///< an unrolled layout needs a map that bends often, which takes longer to learn
    int sourceSteps = 70;
    int mixtureSteps = 50;
    /// A descent has settled when a Descent::window of steps gains less than the larger of these, in nats.
    double leastGain = 0.1;
    double leastGainPerCell = 1e-5;
    /// After the warm-up, the noise is set from the residuals if some column's is so many times too low.
    double noiseReleaseRatio = 4;

    // The search.
    Index unitsToTry = 2;
    /// A unit whose weights have this prior standard deviation, far more than standardised data call for,
    /// works in the tail of tanh, where the moments are least exact. Its gain may not be real, so it is tried
    /// first.
    double runawaySd = 10;
    bool dropsFadedTogether = true;
    bool uncurls = true;
    bool startsLinear = true;
    bool addsSources = true;
    int stepsPerJudging = 10;
    int stepsPerJudgingOfStart = 200; ///< a new start needs time for its own pruning
    /// A trial is given up if it would not catch up in `patience` times `speedSteps`, even at its speed in
    /// the last `speedSteps`.
    int speedSteps = 30;
    double patience = 10;

    /// Once a source has been added, the priors on v_B and v_s are held at this centre and spread. Dozens of
    /// dead parts would otherwise narrow them until they crushed a weak live one.
    double heldCentre = -3;
    double heldSpread = 3;

    // The judge.
    /// Costs are good to about 0.001 nats a cell, so a part must gain half of that, and a tie goes to the
    /// smaller model.
    double tiePerCell = 0.0005;
    bool countsCorrelations = true;
    bool countsSymmetries = true;
    /// A source must explain more than one column, by so many standard errors of chance.
    bool needsSharedSources = true;
    double chanceErrors = 3;
    /// The judge samples if so many pairs of draws put the cost this many standard errors above the
    /// formula's.
    Index probePairs = 8;
    double probeErrors = 4;
};

} // namespace prunescope::nfa
