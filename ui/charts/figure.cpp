#include "ui/charts/figure.h"

#include "ui/base/theme.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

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

} // namespace prunescope::ui
