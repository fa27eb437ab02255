#pragma once

#include "core/history/archive.h"
#include "core/model/edit.h"

namespace prunescope {

/// What makes a run a try.
struct Departure {
    Edit edit;
    int iteration = 0; ///< that it starts from
};

/// Where a try leaves its parent run, and all that it takes along.
struct Fork {
    Edit edit;
    Moment start;
    History history;
    Archive archive;
};

/// The checkpoint that a try at the end of `past` starts from: the latest before any separation.
std::optional<Moment> forkPoint(const Past& past, const Archive& archive);

/// Throws InputError if the edit cannot be made there.
Fork forkAt(const Past& past, const Archive& archive, Edit edit);

} // namespace prunescope
