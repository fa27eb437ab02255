#include "ui/analysis/unmixing_panel.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"
#include "ui/panels/colouring.h"

namespace prunescope::ui {

UnmixingPanel::UnmixingPanel(Workspace& workspace, By by)
    : PlotPanel(
          workspace, by == By::Model ? "Unmixed by the model" : "Unmixed by linear ICA", {},
          "Each true source has a lane, with the estimate that is most like it, rescaled. Linear ICA is "
          "FastICA on as many principal components as there are true sources. The SNR is in decibels."),
      by_(by) {
    connect(&workspace, &Workspace::viewChanged, this, [this] { setVisibleAtHome(this, applies()); });
    hide();
}

bool UnmixingPanel::applies() const {
    const Table& table = workspace().table();
    return !table.trueSources.empty() && workspace().past().separationStart() &&
           std::ranges::any_of(table.columns, &Column::isTime);
}

const std::vector<Recovery>& UnmixingPanel::recoveries(const Frame& frame) {
    if (by_ == By::Model) {
        recoveries_ = recoveriesOf(workspace().table(), frame);
    } else if (std::exchange(table_, workspace().import().table) != workspace().import().table) {
        recoveries_ = linearRecoveriesOf(frame, workspace().branch().yardstick());
    }
    return recoveries_;
}

Figure UnmixingPanel::makeFigure(const Frame& frame) {
    const std::vector<Recovery>& all = recoveries(frame);
    const Index held = std::ssize(frame.sources.front().mean);
    const auto step = static_cast<double>(frame.rows.step());
    Figure figure = plot().blankFigure(
        {"Row", {0, step * static_cast<double>(std::min<Index>(held, 200))}, Axis::Scale::Whole},
        {"True source", lanes(all.size()), Axis::Scale::Lanes});
    const Range view{figure.x.range.low / step, figure.x.range.high / step};
    const QColor colour = by_ == By::Model ? theme().accent : theme().categories[1];
    double snr = 0;
    for (double lane = -1; const Recovery& recovery : all) {
        const Statistics truth = statisticsOf(recovery.truth);
        const auto lineOf = [&](const std::vector<double>& values, Line line) {
            for (const QPointF& point : thinned(values, view, 2 * lineBuckets())) {
                line.values << QPointF(static_cast<double>(frame.rows[std::llround(point.x())] + 1),
                                       point.y());
                line.points << QPointF(line.values.back().x(),
                                       lane - 0.32 +
                                           0.64 * (point.y() - truth.lowest) /
                                               (truth.highest - truth.lowest + 1e-300));
            }
            return line;
        };
        figure.layers.emplace_back(
            lineOf(recovery.truth, {{}, faint(theme().off, 0.7), 3.5, "true " + fixedText(-lane)}));
        figure.layers.emplace_back(
            lineOf(recovery.estimate, {{}, colour, 1.5, "estimate " + fixedText(-lane)}));
        snr += recovery.snr / static_cast<double>(all.size());
        lane -= 1;
    }
    explainWithLegend(legendEntry(u'━', theme().off, "truth") + "&nbsp; " +
                      legendEntry(u'━', colour, "estimate") + ".&nbsp; Mean SNR " + fixedText(snr, 1) +
                      "&nbsp;dB");
    figure.y = isUnabridged() ? Axis{"Value"} : figure.y;
    return figure;
}

std::optional<PlotPanel::Hit> UnmixingPanel::hitAt(const Frame& /*frame*/, QPointF value) const {
    if (recoveries_.empty()) {
        return std::nullopt;
    }
    const Index lane = laneAt(value.y(), recoveries_.size());
    return Hit{QString("True source %1\nSNR ").arg(lane + 1) + fixedText(recoveries_[lane].snr, 1) + " dB"};
}

} // namespace prunescope::ui
