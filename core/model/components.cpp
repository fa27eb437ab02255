#include "core/model/components.h"

#include "core/model/eigen_lists.h"

namespace prunescope {

Components componentsOf(const std::vector<Wiring>& wiring, const Record& record) {
    Components components{record.liveUnits()};
    const Index count = std::ssize(components.units);
    Eigen::MatrixXd sizes(wiring.front().outgoing.size(), count);
    for (Index i = 0; i < count; ++i) {
        sizes.col(i) = valuesOf(wiring[components.units[i]].outgoing).abs().matrix().normalized();
    }
    const Eigen::ArrayXd fourths = sizes.array().square().square().colwise().sum();
    const Eigen::ArrayXd reaches =
        (fourths > 0).select(fourths.inverse(), 0); // an idle newcomer has no weights
    const Eigen::MatrixXd overlaps = sizes.transpose() * sizes;
    components.reaches = toVector(reaches);
    components.overlaps = toVector(overlaps);
    components.meanReach = count > 0 ? reaches.mean() : 0;
    components.meanOverlap =
        count > 1 ? (overlaps.sum() - overlaps.trace()) / static_cast<double>(count * (count - 1)) : 0;
    return components;
}

} // namespace prunescope
