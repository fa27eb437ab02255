#include "core/methods/nfa/posterior.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace prunescope::nfa {
namespace {

std::pair<Index, Index> dimensions(Group group, const Shape& shape, Index awakeSources, Index components) {
    switch (group) {
    case Group::s:
        return {shape.rows, awakeSources};
    case Group::R:
        return components > 0 ? std::pair(awakeSources, awakeSources) : std::pair<Index, Index>();
    case Group::m_z:
    case Group::v_z:
    case Group::logit_z:
        return {awakeSources, components};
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

Roster::Roster(Index count) : awake(count) {
    std::ranges::iota(awake, 0);
}

Roster Roster::without(std::span<const Index> leavers) const {
    Roster roster = *this;
    for (const Index leaver : leavers) {
        std::erase(roster.awake, leaver);
        roster.asleep.push_back(leaver);
    }
    return roster;
}

Roster Roster::with(Index joiner) const {
    Roster roster = *this;
    if (!isAwake(joiner)) {
        std::erase(roster.asleep, joiner);
        roster.awake.push_back(joiner);
    }
    return roster;
}

Index Roster::placeOf(Index part) const {
    return std::ranges::find(awake, part) - awake.begin();
}

Layout::Layout(Shape shape, Roster units, Roster sources, Index components)
    : shape_(shape), units_(std::move(units)), sources_(std::move(sources)) {
    for (const Group group : allGroups) {
        const auto [rows, columns] = dimensions(group, shape, std::ssize(sources_.awake), components);
        const Index size = (group <= Group::s ? 2 : 1) * rows * columns;
        places_.at(static_cast<std::size_t>(group)) = {size_, rows, columns, size};
        size_ += size;
    }
}

Posterior withWeightsOf(PosteriorView q, Layout layout) {
    Posterior result(std::move(layout));
    for (const Group group : weightGroups) {
        result.edit().mean(group) = q.mean(group);
        result.edit().logVariance(group) = q.logVariance(group);
    }
    return result;
}

Posterior withRows(PosteriorView q, Index rows) {
    Shape shape = q.shape();
    shape.rows = rows;
    Posterior copy =
        withWeightsOf(q, Layout(shape, q.layout().units(), q.layout().sources(), q.layout().components()));
    for (const Group group : mixtureGroups) {
        copy.edit().mean(group) = q.mean(group);
    }
    return copy;
}

Posterior copyOf(PosteriorView q) {
    return copyOf(q, RowSample(q.shape().rows));
}

Posterior copyOf(PosteriorView q, const RowSample& rows) {
    Posterior copy = withRows(q, rows.size());
    const auto take = [&](const auto& chosen) {
        copy.edit().mean(Group::s) = q.mean(Group::s)(chosen, Eigen::all);
        copy.edit().logVariance(Group::s) = q.logVariance(Group::s)(chosen, Eigen::all);
    };
    rows.isWhole() ? take(Eigen::seqN(0, rows.size())) : take(rows); // a block is quicker to copy
    return copy;
}

Eigen::ArrayXd expectedPrecision(PosteriorView q, Group logSd) {
    return (2 * q.logVariance(logSd).exp() - 2 * q.mean(logSd)).exp();
}

Eigen::ArrayXXd mixtureWeights(PosteriorView q) {
    const Eigen::ArrayXXd odds = q.mean(Group::logit_z).exp();
    return odds.colwise() / odds.rowwise().sum();
}

} // namespace prunescope::nfa
