#include "core/nfa/posterior.h"

#include <utility>

namespace prunescope::nfa {
namespace {

std::pair<Index, Index> dimensions(Group group, const Shape& shape) {
    switch (group) {
    case Group::s:
        return {shape.rows, shape.sources};
    case Group::A:
        return {shape.units, shape.sources};
    case Group::B:
        return {shape.columns, shape.units};
    case Group::a:
    case Group::v_B:
        return {shape.units, 1};
    case Group::b:
    case Group::v_x:
        return {shape.columns, 1};
    case Group::v_s:
        return {shape.sources, 1};
    default:
        return {1, 1};
    }
}

} // namespace

Layout::Layout(Shape shape) : shape_(shape) {
    for (const Group group : allGroups) {
        const auto [rows, columns] = dimensions(group, shape);
        places_.at(static_cast<std::size_t>(group)) = {size_, rows, columns};
        size_ += 2 * rows * columns;
    }
}

Eigen::ArrayXd expectedPrecision(PosteriorView q, Group logSd) {
    return (2 * q.logVariance(logSd).exp() - 2 * q.mean(logSd)).exp();
}

} // namespace prunescope::nfa
