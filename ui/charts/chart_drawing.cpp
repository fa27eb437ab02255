#include "ui/charts/chart_drawing.h"

#include "ui/base/theme.h"
#include "ui/charts/clipping.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QGraphicsSimpleTextItem>
#include <QLineSeries>
#include <QPainter>
#include <QScatterSeries>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace prunescope::ui {
namespace {

QPen penOf(const QColor& colour, double width) {
    // Qt Charts draws a line segment by segment, so any other cap overlaps into beads.
    return colour.alpha() == 0 ? QPen(Qt::NoPen) : QPen(colour, width, Qt::SolidLine, Qt::FlatCap);
}

double widestLabel(const std::vector<Tick>& ticks, const QFont& font) {
    double widest = 0;
    for (const Tick& tick : ticks) {
        widest = std::max(widest, QFontMetricsF(font).horizontalAdvance(tick.label));
    }
    return widest;
}

/// How far along the axis a value lies, from 0 to 1.
double shareOf(const Axis& axis, double value) {
    const double low = axis.place(axis.range.low);
    return (axis.place(value) - low) / (axis.place(axis.range.high) - low);
}

double valueAtShare(const Axis& axis, double share) {
    return axis.valueAt(std::lerp(axis.place(axis.range.low), axis.place(axis.range.high), share));
}

} // namespace

/// Paints the figure's pictures, which Qt Charts has no series for.
class ChartDrawing::Pictures : public QGraphicsRectItem {
public:
    explicit Pictures(const ChartDrawing& drawing) : QGraphicsRectItem(drawing.chart_), drawing_(drawing) {
        setZValue(3.5); // Qt Charts has the axes at 3, and the series at 4
    }

    void paint(QPainter* painter, const QStyleOptionGraphicsItem* /*option*/, QWidget* /*widget*/) override {
        painter->save();

        painter->setFont(drawing_.font_);
        for (const Picture& picture : drawing_.figure_.pictures) {
            const QRect box = QRectF(drawing_.toPixel(picture.place.bottomLeft()),
                                     drawing_.toPixel(picture.place.topRight()))
                                  .toRect();
            const QRect seen = box & rect().toAlignedRect();
            if (seen.isEmpty()) {
                continue;
            }
            // Enlarged and cut here, since a viewer of an exported figure would blur the cells, and not clip
            // them.
            QImage sharp(seen.size() * std::max(1.0, painter->deviceTransform().m11()), QImage::Format_RGB32);
            QPainter enlarger(&sharp);
            enlarger.setWindow(seen);
            enlarger.drawImage(box, picture.image());
            enlarger.end();
            painter->drawImage(seen, sharp);
            painter->setPen(penOf(picture.outline, picture.outline == theme().selected ? 3 : 1));
            painter->drawRect(QRectF(seen).adjusted(-0.5, -0.5, 0.5, 0.5));
            if (std::max(box.width(), box.height()) >= 30 && seen == box) {
                painter->setPen(theme().quietText);
                painter->drawText(QRect(box.left() - 20, box.top() - 13, box.width() + 40, 13),
                                  Qt::AlignCenter, picture.label);
            }
        }
        painter->restore();
    }

private:
    const ChartDrawing& drawing_;
};

ChartDrawing::ChartDrawing(QGraphicsScene& scene)
    : chart_(new QChart), pictures_(new Pictures(*this)), x_{new QCategoryAxis}, y_{new QCategoryAxis} {
    font_.setPixelSize(11);
    scene.setItemIndexMethod(QGraphicsScene::NoIndex); // every dot moves in every frame
    scene.addItem(chart_);
    chart_->legend()->hide();
    chart_->setBackgroundVisible(false);
    chart_->setMargins({});
    chart_->layout()->setContentsMargins(0, 0, 0, 0);
    // Category axes take ticks and labels of our choosing, which Qt's value and log axes do not.
    for (QCategoryAxis* axis : {x_.axis, y_.axis}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setLabelsFont(font_);
        axis->setTitleFont(font_);
        chart_->addAxis(axis, axis == x_.axis ? Qt::AlignBottom : Qt::AlignLeft);
    }
}

void ChartDrawing::draw(const Figure& figure, QSizeF size) {
    const Figure previous = std::exchange(figure_, figure);
    const double height = size.height() - axisRoom;
    const double pixelsPerTick = figure.y.scale == Axis::Scale::Lanes ? laneHeight - 1 : 28;
    const auto yTicks = roundTicks(figure.y, std::max(2, static_cast<int>(height / pixelsPerTick)));
    // In steps, so that the plot does not shift with every new label.
    const double left = (figure.y.title.isEmpty() ? 10 : 28) + 8 * std::ceil(widestLabel(yTicks, font_) / 8);
    const double labelWidth = widestLabel(roundTicks(figure.x, 5), font_);
    const double width = size.width() - left - std::max(16.0, labelWidth / 2 + 4);
    const auto xTicks = roundTicks(figure.x, std::max(2, static_cast<int>(width / (labelWidth + 24))));

    plotArea_ = {left, 8, std::max(width, 1.0), std::max(height, 1.0)};
    if (figure.x.scale == Axis::Scale::Hidden) {
        plotArea_ = {{},
                     QSizeF(figure.x.range.span(), figure.y.range.span()).scaled(size, Qt::KeepAspectRatio)};
        plotArea_.moveCenter({size.width() / 2, size.height() / 2});
    }
    pictures_->setRect(plotArea_);
    pictures_->setVisible(!figure.pictures.empty());
    pictures_->update();
    chart_->resize(size);
    if (chart_->plotArea() != plotArea_) {
        chart_->setPlotArea(plotArea_);
        // The series follow a new plot area, but the axes move only when they are given their ticks again.
        x_.ticks.clear();
        y_.ticks.clear();
    }
    drawAxis(x_, figure.x, xTicks);
    drawAxis(y_, figure.y, yTicks);
    drawLayers(previous);
    drawCaptions();
}

void ChartDrawing::paint(QPainter& painter, const Figure& figure, QSizeF size) {
    QGraphicsScene scene;
    ChartDrawing drawing(scene);
    drawing.draw(clipped(figure), size);
    drawing.chart_->layout()->activate(); // which would otherwise wait for the event loop
    scene.render(&painter, QRectF({}, size), QRectF({}, size));
}

QPointF ChartDrawing::toPixel(QPointF value) const {
    return {plotArea_.left() + shareOf(figure_.x, value.x()) * plotArea_.width(),
            plotArea_.bottom() - shareOf(figure_.y, value.y()) * plotArea_.height()};
}

QPointF ChartDrawing::toValue(QPointF pixel) const {
    return {valueAtShare(figure_.x, (pixel.x() - plotArea_.left()) / plotArea_.width()),
            valueAtShare(figure_.y, (plotArea_.bottom() - pixel.y()) / plotArea_.height())};
}

void ChartDrawing::drawAxis(DrawnAxis& drawn, const Axis& axis, const std::vector<Tick>& ticks) {
    QCategoryAxis& target = *drawn.axis;
    target.setVisible(axis.scale != Axis::Scale::Hidden);
    target.setLinePen(QPen(theme().border));
    target.setGridLinePen(QPen(theme().grid));
    target.setGridLineVisible(axis.scale != Axis::Scale::Lanes);
    target.setLabelsBrush(theme().quietText);
    target.setTitleBrush(theme().quietText);
    target.setTitleText(axis.title.toHtmlEscaped());
    if (ticks != drawn.ticks) {
        for (const QString& label : target.categoriesLabels()) {
            target.remove(label);
        }
        target.setStartValue(-1e300);
        for (const Tick& tick : ticks) {
            target.append(tick.label.toHtmlEscaped(), axis.place(tick.value));
        }
        drawn.ticks = ticks;
    }
    // The margin keeps a tick at the very end from being lost to rounding.
    const Range range{axis.place(axis.range.low), axis.place(axis.range.high)};
    target.setRange(range.low - 1e-6 * range.span(), range.high + 1e-6 * range.span());
}

void ChartDrawing::drawLayers(const Figure& previous) {
    // Series are stacked in the order they were added, so all from the first of another kind must go.
    const auto firstChanged =
        std::ranges::mismatch(previous.layers, figure_.layers, {}, &Layer::index, &Layer::index).in1;
    const auto kept = static_cast<std::size_t>(firstChanged - previous.layers.begin());
    for (; series_.size() > kept; series_.pop_back()) {
        chart_->removeSeries(series_.back());
        delete series_.back();
    }
    for (std::size_t i = 0; i < figure_.layers.size(); ++i) {
        const Layer& layer = figure_.layers[i];
        if (i >= kept) {
            series_.push_back(addSeries(layer));
        }
        if (i >= kept || layer != previous.layers[i]) {
            std::visit([&](const auto& each) { setSeries(series_[i], each); }, layer);
        }
    }
}

QAbstractSeries* ChartDrawing::addSeries(const Layer& layer) {
    QAbstractSeries* series = nullptr;
    if (std::holds_alternative<Line>(layer)) {
        series = new QLineSeries;
    } else if (std::holds_alternative<Dots>(layer)) {
        series = new QScatterSeries;
    } else {
        auto* area = new QAreaSeries;
        area->setUpperSeries(new QLineSeries(area));
        area->setLowerSeries(new QLineSeries(area));
        series = area;
    }
    chart_->addSeries(series);
    series->attachAxis(x_.axis);
    series->attachAxis(y_.axis);
    return series;
}

void ChartDrawing::setSeries(QAbstractSeries* series, const Line& line) const {
    auto* target = static_cast<QLineSeries*>(series);
    target->setPen(penOf(line.colour, line.width));
    target->replace(placed(line.points));
}

void ChartDrawing::setSeries(QAbstractSeries* series, const Area& area) const {
    auto* target = static_cast<QAreaSeries*>(series);
    target->setPen(penOf(area.outline, 1));
    target->setBrush(area.fill);
    target->upperSeries()->replace(placed(area.upper));
    target->lowerSeries()->replace(placed(area.lower));
    target->setVisible(!area.upper.empty()); // an emptied area would keep its last shape
}

void ChartDrawing::setSeries(QAbstractSeries* series, const Dots& dots) const {
    constexpr std::array shapes{QScatterSeries::MarkerShapeCircle, QScatterSeries::MarkerShapeRectangle,
                                QScatterSeries::MarkerShapeTriangle,
                                QScatterSeries::MarkerShapeRotatedRectangle};
    auto* target = static_cast<QScatterSeries*>(series);
    target->setPen(penOf(dots.outline, dots.size / 6));
    target->setBrush(dots.fill);
    target->setMarkerSize(dots.size);
    target->setMarkerShape(shapes.at(static_cast<std::size_t>(dots.shape)));
    target->replace(placed(dots.points));
}

Points ChartDrawing::placed(const Points& points) const {
    // The first costs are thousands of plots high, which is slow to outline and cannot be seen.
    const double ceiling =
        std::lerp(figure_.y.place(figure_.y.range.low), figure_.y.place(figure_.y.range.high), 21.0);
    Points result;
    result.reserve(points.size());
    for (const QPointF& point : points) {
        result.emplace_back(figure_.x.place(point.x()), std::min(figure_.y.place(point.y()), ceiling));
    }
    return result;
}

void ChartDrawing::drawCaptions() {
    while (captions_.size() < figure_.captions.size()) {
        captions_.push_back(new QGraphicsSimpleTextItem(chart_));
        captions_.back()->setZValue(100);
        captions_.back()->setFont(font_);
    }
    for (std::size_t i = 0; i < captions_.size(); ++i) {
        QGraphicsSimpleTextItem& item = *captions_[i];
        item.setVisible(i < figure_.captions.size() &&
                        plotArea_.adjusted(-1, -1, 1, 1).contains(toPixel(figure_.captions[i].at)));
        if (item.isVisible()) {
            const Caption& caption = figure_.captions[i];
            item.setText(caption.text);
            item.setBrush(caption.colour);
            const QSizeF size = item.boundingRect().size();
            const QPointF corner = toPixel(caption.at) - QPointF(size.width() / 2, size.height() + 6);
            item.setPos(
                std::max(plotArea_.left() + 2, std::min(corner.x(), plotArea_.right() - size.width())),
                std::max(plotArea_.top(), corner.y()));
        }
    }
}

} // namespace prunescope::ui
