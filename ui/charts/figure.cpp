#include "ui/charts/figure.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

Points thinned(Index count, Range view, Index buckets, const std::function<double(Index)>& valueAt) {
    constexpr Index mostProbes = 16; // per bucket, which bounds the work on a very long run
    const Index first = std::clamp<Index>(std::llround(std::floor(view.low)), 0, count - 1);
    const Index last = std::clamp<Index>(std::llround(std::ceil(view.high)), 0, count - 1);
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

} // namespace prunescope::ui
