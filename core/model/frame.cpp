#include "core/model/frame.h"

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

void Frame::setNoise(std::span<const double> noiseVariances, std::span<const double> variances) {
    double left = 0;
    double total = 0;
    for (std::size_t k = 0; k < variances.size(); ++k) {
        const double share = noiseVariances[k] < variances[k] ? noiseVariances[k] / variances[k] : 1;
        noise.push_back(std::sqrt(share));
        left += share * variances[k];
        total += variances[k];
    }
    unexplained = total > 0 ? left / total : 1;
}

} // namespace prunescope
