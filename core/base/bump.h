#pragma once

namespace prunescope {

/// One of the Gaussians that make up a density.
struct Bump {
    double weight = 1;
    double centre = 0;
    double sd = 1;
};

} // namespace prunescope
