#pragma once

#include "core/model/snapshot.h"

#include <QString>

namespace prunescope {

/// What the user changes, to see what comes of it.
struct Edit {
    enum class Kind {
        HoldOff,
        HoldOffWithSpares, ///< a few dead units get fresh weights, and may take its place
        Revive,
        AddFresh,
        AddCopy,
        AddSaturated,
        AddIdle
    };

    Kind kind = Kind::HoldOff;
    Index unit = 0;  ///< that is held off, revived or copied
    Index count = 1; ///< of the units that are added
    // forkAt fills these in.
    Wiring healthy{}; ///< of a revived unit
    std::vector<Index> spares{};

    bool adds() const { return kind >= Kind::AddFresh; }
    std::optional<Index> heldOff() const { return kind < Kind::Revive ? std::optional(unit) : std::nullopt; }
    /// Those that get random weights, in a model of this many.
    std::vector<Index> freshUnits(Index units) const;
    /// "hold unit 7 off", "add 5 units"
    QString text() const;
};

} // namespace prunescope
