#include "ui/help/thumbnail.h"

#include "ui/analysis/page.h"
#include "ui/base/theme.h"
#include "ui/panels/colouring.h"
#include "ui/panels/pixels.h"

#include <QPainter>

namespace prunescope::ui {
namespace {

/// Takes the box, with y going up, to the whole picture.
QTransform filling(const QRectF& box, QSizeF size) {
    return QTransform::fromScale(size.width() / box.width(), -size.height() / box.height())
        .translate(-box.left(), -box.bottom());
}

void paintImages(QPainter& painter, const Table& table, ImageSize image, QSizeF size) {
    const Pixels pixels(table, image);
    const Index count = std::min<Index>(6, table.rows);
    const Tiling tiling(6, pixels.size(), 3);
    const QTransform toPixels =
        filling(tiling.bounds(), tiling.bounds().size().scaled(size, Qt::KeepAspectRatio));
    const Statistics all =
        statisticsOf(pixels.columns()[pixels.columns().size() / 2 + image.width / 2]->numbers);
    painter.translate((size.width() - toPixels.mapRect(tiling.bounds()).width()) / 2, -4);
    painter.setPen(theme().off);
    for (Index row = 0; row < count; ++row) {
        Picture picture{.place = {},
                        .width = image.width,
                        .range = {all.lowest, all.highest + 1e-9},
                        .shading = Picture::Shading::Ink};
        std::ranges::transform(pixels.columns(), std::back_inserter(picture.values),
                               [row](const Column* column) { return column->numbers[row]; });
        const QRect place = toPixels.mapRect(tiling.placeOf(row)).toRect();
        painter.drawImage(place, picture.image());
        painter.drawRect(place);
    }
}

void paintTraces(QPainter& painter, const std::vector<const Column*>& columns, Index rows, QSizeF size) {
    const Index count = std::min<Index>(3, std::ssize(columns));
    const Index shown = std::min<Index>(rows, 150);
    const QTransform toPixels =
        filling({0, -0.5, static_cast<double>(shown), static_cast<double>(count)}, size);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().accent);
    for (Index k = 0; k < count; ++k) {
        const Statistics column = statisticsOf(columns[k]->numbers);
        QPolygonF line;
        for (Index row = 0; row < shown; ++row) {
            if (const double value = (columns[k]->numbers[row] - column.mean) / column.sd;
                !std::isnan(value)) {
                line << QPointF(static_cast<double>(row), static_cast<double>(k) + value / 5);
            }
        }
        painter.drawPolyline(toPixels.map(line));
    }
}

void paintDots(QPainter& painter, const Table& table, const Column& across, const Column& up, QSizeF size) {
    const auto labels = table.withRole(Role::Label);
    const Colouring colouring(labels.empty() ? nullptr : labels.front(), RowSample(table.rows));
    std::vector<Dots> classes = colouring.layers(3);
    Points all;
    for (Index row = 0; row < std::min<Index>(table.rows, 600); ++row) {
        if (!std::isnan(across.numbers[row] + up.numbers[row])) {
            all << QPointF(across.numbers[row], up.numbers[row]);
            classes[colouring.classOf(row)].points << all.back();
        }
    }
    const auto [x, y] = rangesOf(all);
    const QTransform toPixels = filling({x.low, y.low, x.span(), y.span()}, size);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Dots& dots : classes) {
        painter.setPen(QPen(faint(dots.fill, 0.75), dots.size, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoints(toPixels.map(QPolygonF(dots.points)));
    }
}

} // namespace

QPixmap thumbnailOf(const Table& table, QSize size, double pixelRatio) {
    QPixmap pixmap(size * pixelRatio);
    pixmap.setDevicePixelRatio(pixelRatio);
    pixmap.fill(theme().card);
    QPainter painter(&pixmap);
    const auto used = table.withRole(Role::Used);
    if (table.image) {
        paintImages(painter, table, *table.image, size);
    } else if (std::ranges::any_of(table.columns,
                                   [](const Column& column) { return column.name == "time"; })) {
        paintTraces(painter, used, table.rows, size);
    } else if (used.size() > 1) {
        paintDots(painter, table, *used.front(), *used[std::min<std::size_t>(2, used.size() - 1)], size);
    }
    return pixmap;
}

} // namespace prunescope::ui
