#include "ui/charts/thinning.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace prunescope::ui {
namespace {

Points extremesOf(Index first, Index count, Range view, Index buckets, Index mostProbes,
                  const auto& valueAt) {
    first = std::clamp<Index>(std::llround(std::floor(view.low)), first, count - 1);
    const Index last = std::clamp<Index>(std::llround(std::ceil(view.high)), first, count - 1);
    // The width comes from the view, not the count, so that a growing line does not shimmer.
    const Index width = std::max<Index>(1, std::llround(view.span()) / buckets);
    const auto point = [&](Index i) { return QPointF(static_cast<double>(i), valueAt(i)); };

    Points points{point(first)};
    for (Index begin = first + 1; begin < last; begin += width) {
        QPointF lowest = point(begin);
        QPointF highest = lowest;
        for (Index i = begin + 1; i < std::min(begin + width, last); i += piecesOf(width, mostProbes)) {
            const QPointF next = point(i);
            lowest = next.y() < lowest.y() ? next : lowest;
            highest = next.y() > highest.y() ? next : highest;
        }
        points << (lowest.x() < highest.x() ? lowest : highest);
        if (lowest.x() != highest.x()) {
            points << (lowest.x() < highest.x() ? highest : lowest);
        }
    }
    if (last > first) {
        points << point(last);
    }
    return points;
}

/// Adds the points at which a line bends between those that it has been thinned to.
class Bends {
public:
    /// A stretch that is no wider than `finest` is left straight.
    Bends(const std::function<double(Index)>& valueAt, Axis::Scale scale, const Points& extremes,
          Index finest)
        : valueAt_(valueAt), isLog_(scale == Axis::Scale::Log), finest_(finest) {
        // Each is under a pixel.
        constexpr double decades = 0.02;
        constexpr double shareOfRange = 0.002;
        const auto [lowest, highest] = std::ranges::minmax(extremes, {}, &QPointF::y);
        tolerance_ = isLog_ ? decades : shareOfRange * (highest.y() - lowest.y());
    }

    /// Those strictly between the two.
    void addBetween(Index from, Index to, Points& points) const {
        const Index flatEnd = endOfFlat(from, to);
        if (flatEnd > from && flatEnd < to) {
            add(flatEnd, points);
        }
        split(flatEnd, to, points);
    }

private:
    double heightAt(Index i) const { return isLog_ ? std::log10(valueAt_(i)) : valueAt_(i); }
    void add(Index i, Points& points) const { points << QPointF(static_cast<double>(i), valueAt_(i)); }

    /// A value that is held still must be seen to stay so to the very iteration, however gently it then
    /// moves.
    Index endOfFlat(Index from, Index to) const {
        const double value = valueAt_(from);
        Index flat = from;
        for (Index moved = valueAt_(from + 1) == value ? to + 1 : from + 1; moved - flat > 1;) {
            const Index middle = std::midpoint(flat, moved);
            (valueAt_(middle) == value ? flat : moved) = middle;
        }
        return flat;
    }

    /// Douglas and Peucker's method, on three probes.
    void split(Index from, Index to, Points& points) const {
        if (to - from <= finest_) {
            return;
        }
        const double start = heightAt(from);
        const double slope = (heightAt(to) - start) / static_cast<double>(to - from);
        const auto missAt = [&](Index i) {
            return std::abs(heightAt(i) - start - slope * static_cast<double>(i - from));
        };
        const Index quarter = (to - from) / 4;
        const Index worst =
            std::ranges::max({from + quarter, std::midpoint(from, to), to - quarter}, {}, missAt);
        if (missAt(worst) > tolerance_ && worst > from && worst < to) {
            split(from, worst, points);
            add(worst, points);
            split(worst, to, points);
        }
    }

    const std::function<double(Index)>& valueAt_;
    bool isLog_;
    Index finest_;
    double tolerance_ = 0;
};

} // namespace

Points thinned(Index count, Range view, Index buckets, const std::function<double(Index)>& valueAt,
               Axis::Scale scale, Index first) {
    constexpr Index mostProbes = 16; // per bucket, which bounds the work on a very long run
    const Points extremes = extremesOf(first, count, view, buckets, mostProbes, valueAt);
    const Bends bends(valueAt, scale, extremes,
                      std::max<Index>(1, std::llround(view.span()) / (mostProbes * buckets)));
    Points points{extremes.front()};
    for (const QPointF& next : std::span(extremes).subspan(1)) {
        bends.addBetween(std::llround(points.back().x()), std::llround(next.x()), points);
        points << next;
    }
    return points;
}

Points thinned(const std::vector<double>& values, Range view, Index buckets) {
    return extremesOf(0, std::ssize(values), view, buckets, std::ssize(values),
                      [&](Index i) { return values[i]; });
}

} // namespace prunescope::ui
