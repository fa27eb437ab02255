#pragma once

#include <QCborMap>

namespace prunescope {

/// What a saved run holds, in today's format. A migration makes these from an earlier one.
struct Sections {
    QCborMap data{};
    QCborMap runs{};
    QCborMap optimisers{}; ///< which a run can do without
    QCborMap records{};
    QCborMap moments{};
};

/// From the one map of format 2. Throws InputError.
Sections fromFormat2(const QCborMap& file);

} // namespace prunescope
