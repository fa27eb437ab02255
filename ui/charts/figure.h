#pragma once

#include "core/base/index.h"
#include "ui/charts/picture.h"

#include <QColor>
#include <QList>
#include <QPointF>

#include <functional>
#include <optional>
#include <variant>
#include <vector>

namespace prunescope::ui {

using Points = QList<QPointF>;

// A layer with a name is one whose numbers are exported, and `values` are those if its points are not.

struct Line {
    Points points;
    QColor colour;
    double width = 1;

    QString name{};
    Points values{};

    const Points& numbers() const { return values.empty() ? points : values; }
    bool operator==(const Line&) const = default;
};

struct Area {
    Points upper;
    Points lower;
    QColor fill;
    QColor outline = Qt::transparent;

    QString name{};
    Points values{};

    const Points& numbers() const { return values; }
    bool operator==(const Area&) const = default;
};

struct Dots {
    enum class Shape { Circle, Square, Triangle, Diamond };

    Points points;
    QColor fill;
    double size = 5;
    Shape shape = Shape::Circle;
    QColor outline = Qt::transparent;

    QString name{};

    const Points& numbers() const { return points; }
    bool operator==(const Dots&) const = default;
};

using Layer = std::variant<Line, Area, Dots>;

/// Text centred above a point, and kept inside the plot.
struct Caption {
    QPointF at;
    QString text;
    QColor colour;
};

/// A picture as plain values, in the data's units. Panels make these, and only Plot knows how they are drawn.
struct Figure {
    Axis x;
    Axis y;
    std::vector<Layer> layers{}; ///< from the back to the front
    std::vector<Caption> captions{};
    std::vector<Picture> pictures{}; ///< behind the layers

    /// A place among `pictures`, and a place among that one's values.
    struct Spot {
        Index picture = 0;
        Index cell = 0;
        double value = 0;
    };
    /// Nothing unless a picture holds the point.
    std::optional<Spot> pictureAt(QPointF point) const;
};

template <typename Kind>
Kind called(const QString& name, Kind layer) {
    layer.name = name;
    return layer;
}

/// The mark of what is picked.
Dots ringAround(const Points& points);

/// y = x
Line diagonalOver(Range range);

Line outlineOf(const QRectF& box, const QColor& colour);

constexpr int histogramBins = 32;

/// The outline of a histogram that stands on `floor`, with its tallest bar `height` high.
struct Histogram {
    Area bars;
    double heightPerDensity = 0; ///< to draw a density over it
};
Histogram histogramOf(const std::vector<double>& values, Range range, double floor, double height,
                      QColor fill);

/// Adds a bar to a comb-shaped area. Its teeth stand on `base`, in the lane at this place from 0.
void addBar(Area& comb, Index lane, double base, double value);

} // namespace prunescope::ui
