#pragma once

#include "core/table/table.h"

#include <vector>

namespace prunescope {

/// A table that ships with the program.
struct Example {
    QString title;
    QString lookFor; ///< what a newcomer should watch
    int units;       ///< how many to offer
    int sources;
    Table (*make)();

    Table table() const;
};

/// The first is the one that the window opens on.
const std::vector<Example>& examples();

} // namespace prunescope
