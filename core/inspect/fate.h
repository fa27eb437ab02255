#pragma once

#include "core/history/archive.h"

#include <QString>

namespace prunescope {

/// Why a unit went off, as far as measurements can tell.
struct Fate {
    enum class Cause {
        HeldOff,
        Saturated, ///< `measure` is the share of rows in one flat end of its curve
        Idle,      ///< it is the unit's peak share of the output
        Replaced,  ///< it is the R² of the heirs
        Unclear    ///< likewise, though too low to claim
    };

    Cause cause = Cause::Unclear;
    double measure = 0;
    std::vector<Index> heirs{}; ///< the few units in use that best reproduce its healthy output

    /// One plain sentence.
    QString text() const;
};

/// `off` is the unit's event, and `now` a frame of the same run in which it is still off.
Fate fateOf(const Event& off, const Archive& archive, const Frame& now);

} // namespace prunescope
