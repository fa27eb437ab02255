#include "core/run/frame.h"

#include <cmath>
#include <numbers>

namespace prunescope {

double SourceEstimate::density(double value) const {
    double sum = 0;
    for (const Bump& bump : prior) {
        sum += bump.weight * std::exp(-std::pow((value - bump.centre) / bump.sd, 2) / 2) / bump.sd;
    }
    return sum / std::sqrt(2 * std::numbers::pi);
}

} // namespace prunescope
