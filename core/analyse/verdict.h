#pragma once

#include "core/analyse/holdout.h"
#include "core/model/frame.h"

#include <QString>

namespace prunescope {

/// What a frame means, in plain words.
struct Verdict {
    QString answer;  ///< "6 of 20 hidden units and 3 of 6 sources are in use"
    QString drivers; ///< "Your 30 columns are driven by about 4 sources · 7 of 40 units"; the answer, in the
                     ///< warm-up
    QString fit;     ///< "Noise 0.10 · explains 99% of the variance"; empty until the noise is being learnt
    QString state;   ///< "settled after 812 iterations"
    QString advice;  ///< what to do next, when the answer calls for something
    QString margins{}; ///< "The weakest source is kept by 54 nats."; empty until the run has settled
};

Verdict verdictOn(const Frame& frame);

/// "6 units and 3 sources"
QString inUseText(const Record& record);

/// With the digits that matter, and without the method's unit.
QString costText(double cost, Method method);

/// Of the variance: "87%", or "99.7%" where it would round to all of it.
QString shareText(double share);

/// "On 1,200 hidden cells, …"
QString holdoutText(const HoldoutScore& score);

} // namespace prunescope
