#pragma once

#include "core/model/snapshot.h"

namespace prunescope {

/// How the units in use share the columns out. Hochreiter and Schmidhuber call what a unit adds to the output
/// its component function. Below, u_ki = w_ki / ‖W_i‖.
struct Components {
    std::vector<Index> units{};
    std::vector<double> reaches{};  ///< 1 / Σ_k u_ki⁴: about how many columns each serves
    std::vector<double> overlaps{}; ///< Σ_k |u_ki| |u_kj|, from 0 to 1, for each pair in turn
    double meanReach = 0;
    double meanOverlap = 0; ///< of two different units
};

Components componentsOf(const std::vector<Wiring>& wiring, const Record& record);

} // namespace prunescope
