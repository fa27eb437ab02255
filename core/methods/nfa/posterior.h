#pragma once

#include "core/base/row_sample.h"

#include <Eigen/Core>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace prunescope::nfa {

/// The unknowns of  x ~ N(B tanh(A s + a) + b, exp(2 v_x)).  Every v is a log standard deviation, and
/// m_θ, v_θ are the mean and spread of the prior that θ's entries share.
/// The last four are the point estimates of the mixture prior, which separation puts on z = R s.
enum class Group {
    A,
    a,
    B,
    b,
    v_x,
    v_s,
    v_B,
    m_a,
    v_a,
    m_b,
    v_b,
    m_vx,
    v_vx,
    m_vs,
    v_vs,
    m_vB,
    v_vB,
    s,
    R,
    m_z,
    v_z,
    logit_z
};

inline constexpr auto symbols = std::to_array<std::string_view>(
    {"A",    "a",    "B",    "b",    "v_x",  "v_s",  "v_B", "m_a", "v_a", "m_b", "v_b",
     "m_vx", "v_vx", "m_vs", "v_vs", "m_vB", "v_vB", "s",   "R",   "m_z", "v_z", "logit_z"});

template <Group First, Group Last>
inline constexpr auto groupsBetween = [] {
    std::array<Group, static_cast<std::size_t>(Last) - static_cast<std::size_t>(First) + 1> groups{};
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups.at(i) = static_cast<Group>(static_cast<std::size_t>(First) + i);
    }
    return groups;
}();

inline constexpr auto allGroups = groupsBetween<Group::A, Group::logit_z>;
inline constexpr auto gaussianGroups = groupsBetween<Group::A, Group::s>;
inline constexpr auto weightGroups =
    groupsBetween<Group::A, Group::v_vB>; ///< the Gaussian ones but the sources
inline constexpr auto mixtureGroups = groupsBetween<Group::R, Group::logit_z>;

constexpr std::string_view symbol(Group group) {
    return symbols.at(static_cast<std::size_t>(group));
}

constexpr bool isWeight(Group group) {
    return group <= Group::b;
}

/// A group whose prior N(centre, exp(2 spread)) is itself learnt.
struct Hierarchy {
    Group group;
    Group centre;
    Group spread;
};

inline constexpr std::array hierarchies{
    Hierarchy{Group::a, Group::m_a, Group::v_a}, Hierarchy{Group::b, Group::m_b, Group::v_b},
    Hierarchy{Group::v_x, Group::m_vx, Group::v_vx}, Hierarchy{Group::v_s, Group::m_vs, Group::v_vs},
    Hierarchy{Group::v_B, Group::m_vB, Group::v_vB}};

struct Shape {
    Index rows = 0;    ///< T
    Index columns = 0; ///< D
    Index sources = 0; ///< S
    Index units = 0;   ///< H
};

/// The units, or the sources, that take part in the loop over rows, and the dead ones that have left it.
struct Roster {
    std::vector<Index> awake;
    std::vector<Index> asleep;

    explicit Roster(Index count = 0);
    Roster without(std::span<const Index> leavers) const;
    /// With this one awake, whether it was asleep or is new.
    Roster with(Index joiner) const;
    bool isAwake(Index part) const { return placeOf(part) < std::ssize(awake); }
    /// Among those that are awake.
    Index placeOf(Index part) const;
};

/// Where each group lies in the flat vector that the optimiser moves: its means, then any log-variances.
/// The groups s and R, and the mixture, cover only the sources that are awake.
class Layout {
public:
    struct Place {
        Index offset = 0;
        Index rows = 0;
        Index columns = 0;
        Index size = 0;
    };

    Layout() = default;
    explicit Layout(Shape shape) : Layout(shape, Roster(shape.units), Roster(shape.sources), 0) {}
    /// With `components` above 0, each source's prior is a mixture of that many Gaussians.
    Layout(Shape shape, Roster units, Roster sources, Index components);

    const Shape& shape() const { return shape_; }
    const Roster& units() const { return units_; }
    const Roster& sources() const { return sources_; }
    Index components() const { return place(Group::m_z).columns; }
    bool hasMixture() const { return place(Group::R).size > 0; }
    Index size() const { return size_; }
    const Place& place(Group group) const { return places_.at(static_cast<std::size_t>(group)); }

private:
    Shape shape_;
    Roster units_;
    Roster sources_;
    std::array<Place, symbols.size()> places_{};
    Index size_ = 0;
};

/// A flat vector seen group by group: a posterior, its gradient, or a direction. It owns nothing.
template <typename Value>
class Grouped {
    using Array = Eigen::ArrayXX<std::remove_const_t<Value>>;
    using Map = Eigen::Map<std::conditional_t<std::is_const_v<Value>, const Array, Array>>;

public:
    template <typename Vector>
    Grouped(const Layout& layout, Vector& values) : layout_(&layout), values_(values.data()) {}

    const Layout& layout() const { return *layout_; }
    const Shape& shape() const { return layout_->shape(); }
    Map mean(Group group) const { return half(group, 0); }
    Map logVariance(Group group) const { return half(group, 1); }
    Array variance(Group group) const { return logVariance(group).exp(); }

    /// The same values, under a layout that differs only in which units are awake.
    Grouped under(const Layout& other) const {
        Grouped same = *this;
        same.layout_ = &other;
        return same;
    }

private:
    Map half(Group group, Index which) const {
        const auto& [offset, rows, columns, size] = layout_->place(group);
        return {values_ + offset + which * rows * columns, rows, columns};
    }

    const Layout* layout_;
    Value* values_;
};

using PosteriorView = Grouped<const double>;
using GradientView = Grouped<double>;

/// q: an independent Gaussian for every unknown θ, with mean θ̄ and variance θ̃.
struct Posterior {
    Layout layout;
    Eigen::VectorXd values;

    explicit Posterior(Layout chosen)
        : layout(std::move(chosen)), values(Eigen::VectorXd::Zero(layout.size())) {}
    PosteriorView view() const { return {layout, values}; }
    Grouped<double> edit() { return {layout, values}; }
};

/// q's weight groups under another layout, with 0 in the rest.
Posterior withWeightsOf(PosteriorView q, Layout layout);

/// A copy of all but the sources, with room for those of this many rows.
Posterior withRows(PosteriorView q, Index rows);

Posterior copyOf(PosteriorView q);

/// A copy that holds the sources of only these rows.
Posterior copyOf(PosteriorView q, const RowSample& rows);

/// E exp(−2v) = exp(2ṽ − 2v̄): the precision that each log standard deviation of a group stands for.
Eigen::ArrayXd expectedPrecision(PosteriorView q, Group logSd);

inline constexpr int mixtureComponents = 3;

/// softmax(logit_z): the weight of each component, a row per source.
Eigen::ArrayXXd mixtureWeights(PosteriorView q);

} // namespace prunescope::nfa
