#include "ui/panels/unit_bars_panel.h"

#include "ui/charts/plot.h"
#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {
namespace {

constexpr auto legend = "Solid: in use. Hollow: off.";

/// All bars of one look are one comb-shaped area, whose back lies out of sight at `base`.
void addBar(Area& comb, Index unit, double base, double value) {
    constexpr double halfHeight = 0.34;
    const auto lane = -static_cast<double>(unit + 1);
    comb.upper << QPointF(base, lane + halfHeight) << QPointF(value, lane + halfHeight)
               << QPointF(value, lane - halfHeight) << QPointF(base, lane - halfHeight);
    comb.lower = {comb.upper.front(), comb.upper.back()};
}

} // namespace

UnitBarsPanel::UnitBarsPanel(Workspace& workspace) : UnitPanel(workspace, "Hidden units now", legend) {}

Figure UnitBarsPanel::makeFigure(const Frame& frame) {
    const Record& now = frame.record;
    const auto [lowest, highest] = std::ranges::minmax(now.unitStrength);
    Figure figure = plot().blankFigure(varianceAxis({lowest, highest}),
                                       {"Unit", lanes(now.unitInUse.size()), Axis::Scale::Lanes});
    const auto selected = workspace().selection().unit;
    explain(selected ? stateText(*selected) + '.' : legend);

    Area on{{}, {}, theme().accent};
    Area off{{}, {}, Qt::transparent, theme().off};
    Area picked{{},
                {},
                selected && now.unitInUse[*selected] ? theme().selected : QColor(Qt::transparent),
                theme().selected};
    for (Index unit = 0; unit < std::ssize(now.unitInUse); ++unit) {
        Area& plain = now.unitInUse[unit] ? on : off;
        addBar(unit == selected ? picked : plain, unit, figure.x.range.low / 2, now.unitStrength[unit]);
    }
    figure.layers = {off, on, picked};
    return figure;
}

std::optional<PlotPanel::Hit> UnitBarsPanel::hitAt(const Frame& frame, QPointF value) const {
    return unitHit(laneAt(value.y(), frame.record.unitInUse.size()), frame.record);
}

} // namespace prunescope::ui
