#include "ui/charts/figure.h"

#include "ui/base/theme.h"

#include <algorithm>
#include <cmath>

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

} // namespace

std::optional<Figure::Spot> Figure::pictureAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(pictures, [point](const Picture& each) { return each.place.contains(point); });
    if (found == pictures.end()) {
        return std::nullopt;
    }
    const Index cell = found->cellAt(point);
    return Spot{found - pictures.begin(), cell, found->values[cell]};
}

Dots ringAround(const Points& points) {
    return {points, Qt::transparent, 14, Dots::Shape::Circle, theme().selected};
}

Line diagonalOver(Range range) {
    return {{{range.low, range.low}, {range.high, range.high}}, theme().text};
}

Line outlineOf(const QRectF& box, const QColor& colour) {
    return {{box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft(), box.topLeft()}, colour, 2};
}

Histogram histogramOf(const std::vector<double>& values, Range range, double floor, double height,
                      QColor fill) {
    const double width = range.span() / histogramBins;
    std::vector<double> densities(histogramBins);
    for (const double value : values) {
        if (range.contains(value)) {
            densities[std::min(histogramBins - 1, static_cast<int>((value - range.low) / width))] +=
                1 / width / static_cast<double>(values.size());
        }
    }
    const double gain = height / std::max(std::ranges::max(densities), 1e-9);
    Area bars{{}, {{range.low, floor}, {range.high, floor}}, fill};
    for (int bin = 0; bin < histogramBins; ++bin) {
        bars.values << QPointF(range.low + width * (bin + 0.5), densities[bin]);
        bars.upper << QPointF(range.low + width * bin, floor + gain * densities[bin])
                   << QPointF(range.low + width * (bin + 1), floor + gain * densities[bin]);
    }
    return {bars, gain};
}

void addBar(Area& comb, Index lane, double base, double value) {
    constexpr double halfHeight = 0.34;
    const auto middle = -static_cast<double>(lane + 1);
    comb.upper << QPointF(base, middle + halfHeight) << QPointF(value, middle + halfHeight)
               << QPointF(value, middle - halfHeight) << QPointF(base, middle - halfHeight);
    comb.lower = {comb.upper.front(), comb.upper.back()};
    comb.values << QPointF(value, middle);
}

Points thinned(Index count, Range view, Index buckets, const std::function<double(Index)>& valueAt,
               Index first) {
    constexpr Index mostProbes = 16; // per bucket, which bounds the work on a very long run
    return extremesOf(first, count, view, buckets, mostProbes, valueAt);
}

Points thinned(const std::vector<double>& values, Range view, Index buckets) {
    return extremesOf(0, std::ssize(values), view, buckets, std::ssize(values),
                      [&](Index i) { return values[i]; });
}

} // namespace prunescope::ui
