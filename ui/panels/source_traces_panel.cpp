#include "ui/panels/source_traces_panel.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

SourceTracesPanel::SourceTracesPanel(Workspace& workspace) : SourceLanesPanel(workspace, {}, {}, {}) {
    workspace.followMethod(this, [this](const MethodSpec& method) { setSymbols(method.tracesHelp); });
}

const TimeAxis& SourceTracesPanel::time() const {
    if (table_ != workspace().import().table || !time_) {
        table_ = workspace().import().table;
        return time_.emplace(*table_);
    }
    return *time_;
}

Axis SourceTracesPanel::rowAxis() const {
    // A recording is seen whole. Otherwise there are as many rows as can be told apart, on the page that
    // holds the picked one.
    const Index rows = workspace().table().rows;
    const bool isRecording = !time().isRows() || time().dates() != nullptr;
    const Index page =
        isRecording
            ? rows
            : std::min(rows, workspace().frame()->rows.step() * (plot().room().width() > 400 ? 100 : 50));
    const Index first = std::min(workspace().selection().row.value_or(0) / page * page, rows - page);
    Axis axis{time().title(),
              {time().placeOf(first), time().placeOf(first + page - 1)},
              time().isRows() ? Axis::Scale::Whole : Axis::Scale::Linear};
    if (time().isRows()) {
        axis.range = {axis.range.low - 1, axis.range.high + 0.5};
    }
    if (const Column* dates = time().dates()) {
        axis.labelOf = [dates, clock = time(), keep = table_](double place) {
            return dates->text(clock.rowNear(place)).left(20);
        };
    }

    return axis;
}

Figure SourceTracesPanel::makeFigure(const Frame& /*shown*/) {
    const Frame& frame = workspace().branch().fullestFrame();
    const MethodSpec& method = frame.record.spec();
    const QString noun = capitalised(method.source);
    retitle(noun + (time().isRows() && time().dates() == nullptr ? "s by row" : "s over time"));
    explain(QString(method.isBayesian ? "Bands are ±2 sd. " : "One for each unit. ") +
            (frame.rows.isWhole()
                 ? "Scroll to zoom."
                 : "One row in " + fixedText(static_cast<double>(frame.rows.step())) + " is shown."));
    Figure figure = plot().blankFigure(rowAxis(), {noun, lanes(frame.sources.size()), Axis::Scale::Lanes});
    const auto step = static_cast<double>(frame.rows.step());
    const Range view{static_cast<double>(time().rowNear(figure.x.range.low) - 1) / step,
                     static_cast<double>(time().rowNear(figure.x.range.high) + 1) / step};

    double lane = 0;
    for (const SourceEstimate& source : frame.sources) {
        lane -= 1;
        double extent = method.isAutoencoder ? 0.65 : 1e-300; // so that a dead code is not magnified
        for (std::size_t i = 0; i < source.mean.size(); ++i) {
            extent = std::max(extent, std::abs(source.mean[i]) + 2 * source.sd[i]);
        }
        const double gain = (source.inUse ? 0.55 : 0.3) / extent;
        Line line{{}, colourOf(source), 1, frame.sourceName(frame.placeOf(source.id))};
        Area band{{}, {}, faint(line.colour, source.inUse ? 0.32 : 0.2)};
        for (const QPointF& point : thinned(source.mean, view, lineBuckets() * 2)) {
            const Index i = std::llround(point.x());
            const QPointF centre(time().placeOf(frame.rows[i]), lane + gain * point.y());
            const QPointF margin(0, gain * 2 * source.sd[i]);
            line.points << centre;
            line.values << QPointF(centre.x(), point.y());
            band.upper << centre + margin;
            band.lower << centre - margin;
        }
        // Under a line that is all spikes, a band would only be slow to paint.
        figure.layers.insert(figure.layers.end(), {source.inUse && view.span() > 500 ? Area() : band, line});
    }
    figure.y = isUnabridged() ? Axis{"Value"} : figure.y;
    Line cursor{{}, theme().selected, 1.5};
    if (const auto row = workspace().selection().row) {
        cursor.points = {{time().placeOf(*row), figure.y.range.low},
                         {time().placeOf(*row), figure.y.range.high}};
    }
    figure.layers.emplace_back(cursor);
    return figure;
}

std::optional<PlotPanel::Hit> SourceTracesPanel::hitAt(const Frame& /*shown*/, QPointF value) const {
    const Frame& frame = workspace().branch().fullestFrame();
    const Index number = laneAt(value.y(), frame.sources.size()) + 1;
    const SourceEstimate& source = frame.sources[number - 1];
    const Index i = frame.rows.placeOf(time().rowNear(value.x()));
    const QString margin = frame.record.spec().isBayesian ? " ± " + significantText(2 * source.sd[i], 2) : "";
    return Hit{capitalised(frame.sourceName(number - 1)) +
                   (source.inUse ? " is in use: " : " is not in use: ") + significantText(source.mean[i]) +
                   margin + '\n' + rowText(workspace().table(), frame.rows[i]),
               workspace().selection().withSource(source.id).withRow(frame.rows[i])};
}

} // namespace prunescope::ui
