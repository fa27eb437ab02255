#include "ui/panels/variance_bars_panel.h"

#include "ui/base/theme.h"
#include "ui/charts/plot.h"

#include <algorithm>

namespace prunescope::ui {

VarianceBarsPanel::VarianceBarsPanel(Workspace& workspace) : VariancePanel(workspace, "now") {}

Axis VarianceBarsPanel::laneAxis(std::size_t count) const {
    if (part() != Part::Column) {
        return {part() == Part::Unit ? "Unit" : "Source", lanes(count), Axis::Scale::Lanes};
    }
    QStringList names;
    for (Index column = 0; std::cmp_less(column, count); ++column) {
        names << nameOf(column);
    }
    return namedLanes({}, names);
}

Figure VarianceBarsPanel::makeFigure(const Frame& frame) {
    followPart();
    explain(part() == Part::Column ? "What the model leaves over." : "Solid: in use. Hollow: off.");
    const Record& now = frame.record;
    const std::vector<double>& variances = now.variances(part());
    const auto [lowest, highest] = std::ranges::minmax(variances);
    Figure figure = plot().blankFigure(varianceAxis({lowest, highest}), laneAxis(variances.size()));

    const auto chosen = selected();
    Area on{{}, {}, theme().accent};
    Area off{{}, {}, Qt::transparent, theme().off};
    Area picked{
        {}, {}, faint(theme().selected, chosen && now.isInUse(part(), *chosen) ? 1 : 0), theme().selected};
    for (Index lane = 0; lane < std::ssize(variances); ++lane) {
        const Index index = indexIn(frame, lane);
        Area& plain = now.isInUse(part(), index) ? on : off;
        // The comb's back lies out of sight.
        addBar(index == chosen ? picked : plain, lane, figure.x.range.low / 2, variances[index]);
    }
    Area band{{}, {}, faint(theme().categories[2], 0.16)};
    if (workspace().varianceView().withHyperprior) {
        const auto [low, centre, high] = now.hyperprior(part());
        band.upper = {{low, figure.y.range.high}, {high, figure.y.range.high}};
        band.lower = {{low, figure.y.range.low}, {high, figure.y.range.low}};
    }
    figure.layers = {band, called("off", off), called("in use", on), called("picked", picked)};
    return figure;
}

Index VarianceBarsPanel::indexIn(const Frame& frame, Index lane) const {
    return part() == Part::Source ? frame.sources[lane].id : lane;
}

std::optional<PlotPanel::Hit> VarianceBarsPanel::hitAt(const Frame& frame, QPointF value) const {
    return hitOn(indexIn(frame, laneAt(value.y(), frame.record.variances(part()).size())), frame.record);
}

} // namespace prunescope::ui
