#include "ui/charts/plot.h"

#include "ui/base/widgets.h"

#include <QApplication>
#include <QWheelEvent>

#include <cmath>

namespace prunescope::ui {
namespace {

/// Whether ticks and points can still be told apart, and computed, over this range.
bool isViewable(const Axis& axis, Range range) {
    const Range placed{axis.place(range.low), axis.place(range.high)};
    const double narrowest =
        axis.scale == Axis::Scale::Whole ? 3 : 1e-6 * std::max(1.0, std::abs(placed.high));
    const double widest = axis.scale == Axis::Scale::Log ? 60 : 1e12;
    return placed.span() > narrowest && std::max(-placed.low, placed.high) < widest;
}

} // namespace

Plot::Plot() : drawing_(scene_) {
    withRole(this, "inset");
    setScene(&scene_);
    setInteractive(false);
    setAcceptDrops(false); // a dropped file is the window's
    setMouseTracking(true);
    setContextMenuPolicy(Qt::NoContextMenu); // the window has one
    viewport()->setContextMenuPolicy(Qt::NoContextMenu);
    setRenderHint(QPainter::Antialiasing);
    setViewportUpdateMode(FullViewportUpdate);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumSize(180, 110);
    followAppearance(this, [this] { fitScene(); });
}

Figure Plot::blankFigure(Axis x, Axis y) const {
    if (zoom_) {
        x.range = zoom_->first;
        y.range = y.scale == Axis::Scale::Lanes ? y.range : zoom_->second;
    }
    return {std::move(x), std::move(y)};
}

Figure Plot::blankFigure(const QRectF& bounds) const {
    return blankFigure({{}, {bounds.left(), bounds.right()}, Axis::Scale::Hidden},
                       {{}, {bounds.top(), bounds.bottom()}, Axis::Scale::Hidden});
}

void Plot::show(const Figure& figure) {
    drawing_.draw(figure, QSizeF(viewport()->size()) / zoom());
}

double Plot::pixelsBetween(QPointF one, QPointF other) const {
    return QLineF(drawing_.toPixel(one), drawing_.toPixel(other)).length();
}

Index Plot::roomForNames() const {
    return std::max(2, (room().height() - ChartDrawing::axisRoom) / ChartDrawing::laneHeight - 1);
}

void Plot::allowFraming(bool always) {
    framing_ = always ? Framing::Always : Framing::WithShift;
    viewport()->setCursor(always ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Plot::resetZoom() {
    zoom_.reset();
    emit viewChanged();
}

void Plot::zoomAbout(QPointF pixel, double factor) {
    const QRectF area = drawing_.plotArea();
    lookAt({pixel + (area.topLeft() - pixel) / factor, area.size() / factor});
}

void Plot::lookAt(const QRectF& pixels) {
    const QPointF low = drawing_.toValue(pixels.bottomLeft());
    const QPointF high = drawing_.toValue(pixels.topRight());
    const Range x{low.x(), high.x()};
    const Range y{low.y(), high.y()};
    if (isViewable(figure().x, x) && isViewable(figure().y, y)) {
        zoom_ = {x, y};
        emit viewChanged();
    }
}

void Plot::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    fitScene();
}

void Plot::fitScene() {
    setTransform(QTransform::fromScale(zoom(), zoom()));
    setSceneRect({{}, QSizeF(viewport()->size()) / zoom()});
    emit viewChanged();
}

void Plot::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    zoomAbout(event->position() / zoom(), std::pow(1.25, event->angleDelta().y() / notch));
}

void Plot::mousePressEvent(QMouseEvent* event) {
    grip_ = event->position() / zoom();
    dragged_ = false;
    const bool frames = framing_ == Framing::Always ||
                        (framing_ == Framing::WithShift && event->modifiers().testFlag(Qt::ShiftModifier));
    frame_ = frames ? std::optional(QRectF(grip_, grip_)) : std::nullopt;
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    const QPointF shift = grip_ - (event->position() / zoom());
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        emit hovered(drawing_.toValue(event->position() / zoom()));
    } else if (dragged_ || shift.manhattanLength() > QApplication::startDragDistance()) {
        dragged_ = true;
        if (frame_) {
            frame_->setBottomRight(event->position() / zoom());
            viewport()->update();
        } else {
            grip_ = event->position() / zoom();
            lookAt(drawing_.plotArea().translated(shift));
        }
    }
}

void Plot::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto frame = std::exchange(frame_, std::nullopt); frame && dragged_) {
        viewport()->update();
        emit framed(
            QRectF(drawing_.toValue(frame->topLeft()), drawing_.toValue(frame->bottomRight())).normalized());
    } else if (!dragged_ && event->button() == Qt::LeftButton) {
        emit clicked(drawing_.toValue(event->position() / zoom()));
    }
}

void Plot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    dragged_ = true; // so that the release which follows is no click
    resetZoom();
}

void Plot::keyPressEvent(QKeyEvent* event) {
    const QRectF area = drawing_.plotArea();
    switch (event->key()) {
    case Qt::Key_Plus:
    case Qt::Key_Equal:
    case Qt::Key_Minus:
        zoomAbout(area.center(), event->key() == Qt::Key_Minus ? 1 / 1.5 : 1.5);
        break;
    case Qt::Key_Left:
    case Qt::Key_Right:
        lookAt(area.translated(area.width() * (event->key() == Qt::Key_Left ? -0.2 : 0.2), 0));
        break;
    case Qt::Key_Up:
    case Qt::Key_Down:
        emit stepped(event->key() == Qt::Key_Up ? -1 : 1);
        break;
    case Qt::Key_0:
        resetZoom();
        break;
    default:
        event->ignore();
    }
}

void Plot::focusInEvent(QFocusEvent* event) {
    focusedByKeyboard_ = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    QGraphicsView::focusInEvent(event);
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (frame_ && dragged_) {
        painter->fillRect(frame_->normalized(), faint(theme().selected, 0.25));
    }
    if (hasFocus() && focusedByKeyboard_) {
        painter->setPen(theme().text);
        painter->drawRect(drawing_.plotArea());
    }
}

} // namespace prunescope::ui
