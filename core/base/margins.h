#pragma once

#include <optional>

namespace prunescope {

/// How clearly the search has settled the count of sources, in nats of fair cost. Each is known only if such
/// a trial was made.
struct Margins {
    std::optional<double> kept{};    ///< what the model would lose without its weakest source
    std::optional<double> refused{}; ///< and with one more
    bool leavesCorrelation = false;  ///< beyond chance, in what it does not explain
};

} // namespace prunescope
