#pragma once

#include "ui/charts/figure.h"

#include <QFont>
#include <QRectF>

class QAbstractSeries;
class QCategoryAxis;
class QChart;
class QGraphicsScene;
class QPainter;
class QGraphicsSimpleTextItem;

namespace prunescope::ui {

/// Draws Figures with Qt Charts. It reuses the chart's series and touches only what changed since the last
/// figure.
class ChartDrawing {
public:
    /// In pixels: the height that a lane needs for its name, and that which is not the plot's.
    static constexpr int laneHeight = 15;
    static constexpr int axisRoom = 46;

    /// The scene owns the chart.
    explicit ChartDrawing(QGraphicsScene& scene);
    ChartDrawing(const ChartDrawing&) = delete;
    ChartDrawing& operator=(const ChartDrawing&) = delete;

    /// Fills a rectangle of this size at the scene's origin.
    void draw(const Figure& figure, QSizeF size);

    /// The same for a page, with no scene or widget.
    static void paint(QPainter& painter, const Figure& figure, QSizeF size);

    const Figure& figure() const { return figure_; }
    QRectF plotArea() const { return plotArea_; }
    QPointF toPixel(QPointF value) const;
    QPointF toValue(QPointF pixel) const;

private:
    class Pictures;

    struct DrawnAxis {
        QCategoryAxis* axis = nullptr;
        std::vector<Tick> ticks{};
    };

    void drawAxis(DrawnAxis& drawn, const Axis& axis, const std::vector<Tick>& ticks);
    void drawLayers(const Figure& previous);
    void drawCaptions();
    Points placed(const Points& points) const;
    QAbstractSeries* addSeries(const Layer& layer);
    void setSeries(QAbstractSeries* series, const Line& line) const;
    void setSeries(QAbstractSeries* series, const Area& area) const;
    void setSeries(QAbstractSeries* series, const Dots& dots) const;

    QChart* chart_;
    Pictures* pictures_;
    QFont font_;
    DrawnAxis x_;
    DrawnAxis y_;
    std::vector<QAbstractSeries*> series_;
    std::vector<QGraphicsSimpleTextItem*> captions_;
    Figure figure_;
    QRectF plotArea_;
};

} // namespace prunescope::ui
