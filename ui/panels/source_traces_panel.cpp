#include "ui/panels/source_traces_panel.h"

#include "core/base/text.h"
#include "ui/charts/plot.h"
#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {
namespace {

/// The frame's row that lies nearest to a row number on the axis.
Index frameRowNear(const Frame& frame, double rowNumber) {
    return std::clamp<Index>(std::llround((rowNumber - 1) / static_cast<double>(frame.rowStep)), 0,
                             std::ssize(frame.sources.front().mean) - 1);
}

} // namespace

SourceTracesPanel::SourceTracesPanel(Workspace& workspace)
    : SourceLanesPanel(
          workspace, "Sources by row", {},
          "Each line is a source’s posterior mean s̄, and its band is ±2 √s̃. Each lane has its own "
          "scale. An unused "
          "source is flat, with a wide band: the data say nothing about it.") {}

Axis SourceTracesPanel::rowAxis(const Frame& frame) const {
    // As many rows as can be told apart, on the page that holds the picked one.
    const Index rows = workspace().table().rows;
    const Index page = std::min(rows, frame.rowStep * (plot().width() > 400 ? 100 : 50));
    const Index first = std::min(workspace().selection().row.value_or(0) / page * page, rows - page);
    return {workspace().table().rowNumbers.empty() ? "Row" : "Row, of those kept",
            {static_cast<double>(first), static_cast<double>(first + page) + 0.5},
            Axis::Scale::Whole};
}

Figure SourceTracesPanel::makeFigure(const Frame& frame) {
    explain(frame.rowStep == 1 ? "Bands are ±2 sd. Drag for more rows."
                               : "Bands are ±2 sd. One row in " +
                                     fixedText(static_cast<double>(frame.rowStep)) + " is shown.");
    Figure figure =
        plot().blankFigure(rowAxis(frame), {"Source", lanes(frame.sources.size()), Axis::Scale::Lanes});
    const Selection& selection = workspace().selection();
    const auto step = static_cast<double>(frame.rowStep);
    const Range view{(figure.x.range.low - 1) / step, (figure.x.range.high - 1) / step};

    double lane = 0;
    for (const SourceEstimate& source : frame.sources) {
        lane -= 1;
        double extent = 1e-300;
        for (std::size_t i = 0; i < source.mean.size(); ++i) {
            extent = std::max(extent, std::abs(source.mean[i]) + 2 * source.sd[i]);
        }
        const double gain = (source.inUse ? 0.55 : 0.3) / extent;
        Line line{{}, colourOf(source)};
        Area band{{}, {}, faint(line.colour, source.inUse ? 0.32 : 0.2)};
        for (const QPointF& point : thinned(std::ssize(source.mean), view, lineBuckets() * 2,
                                            [&](Index i) { return source.mean[i]; })) {
            const QPointF centre(point.x() * step + 1, lane + gain * point.y());
            const QPointF margin(0, gain * 2 * source.sd[std::llround(point.x())]);
            line.points << centre;
            band.upper << centre + margin;
            band.lower << centre - margin;
        }
        figure.layers.insert(figure.layers.end(), {band, line});
    }
    Line cursor{{}, theme().selected, 1.5};
    if (selection.row) {
        const auto row = static_cast<double>(*selection.row + 1);
        cursor.points = {{row, figure.y.range.low}, {row, figure.y.range.high}};
    }
    figure.layers.emplace_back(cursor);
    return figure;
}

std::optional<PlotPanel::Hit> SourceTracesPanel::hitAt(const Frame& frame, QPointF value) const {
    const Index number = laneAt(value.y(), frame.sources.size()) + 1;
    const SourceEstimate& source = frame.sources[number - 1];
    const Index i = frameRowNear(frame, value.x());
    const Index row = i * frame.rowStep;
    return Hit{QString("Source %1 is %2\nRow %3: %4 ± %5")
                   .arg(number)
                   .arg(source.inUse ? "in use" : "not in use",
                        fixedText(static_cast<double>(workspace().table().rowNumber(row))),
                        significantText(source.mean[i]), significantText(2 * source.sd[i], 2)),
               Selection{workspace().selection().unit, source.id, row}};
}

} // namespace prunescope::ui
