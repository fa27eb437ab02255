#pragma once

#include "core/run/frame.h"

#include <QString>

namespace prunescope {

/// What a frame means, in plain words.
struct Verdict {
    QString answer; ///< "6 of 20 hidden units and 3 of 6 sources are in use"
    QString fit;    ///< "Noise 0.10 · explains 99% of the variance"; empty until the noise is being learnt
    QString state;  ///< "settled after 812 iterations"
    QString advice; ///< what to do next, when the answer calls for something
};

Verdict verdictOn(const Frame& frame);

} // namespace prunescope
