#include "ui/panels/unit_panel.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

UnitPanel::UnitPanel(Workspace& workspace, const QString& title, const QString& explanation)
    : PlotPanel(workspace, title, explanation,
                "The B variance is exp(2 v_B), the learnt prior variance of a unit’s outgoing weights. A "
                "unit is in use while "
                "those weights stand out of their own uncertainty: mean(B̄² / B̃) > 1.") {}

Axis UnitPanel::varianceAxis(Range range) {
    return {"B variance",
            {std::pow(10.0, std::floor(std::log10(std::clamp(range.low / 2, 1e-50, 1e-8)) + 1e-9)),
             std::pow(10.0, std::ceil(std::log10(std::clamp(range.high, 10.0, 1e50)) - 1e-9))},
            Axis::Scale::Log};
}

QString UnitPanel::stateText(Index unit) const {
    const QString name = QString("Unit %1 ").arg(unit + 1);
    const auto off = workspace().history().wentOff(unit);
    if (!off) {
        return name + "is in use";
    }
    return name + (off->byTrial ? "was removed by trial at " : "faded at iteration ") +
           fixedText(off->iteration);
}

PlotPanel::Hit UnitPanel::unitHit(Index unit, const Record& at) const {
    Selection selection = workspace().selection();
    selection.unit = unit;
    return {stateText(unit) + "\nB variance " + significantText(at.unitStrength[unit]) + " at iteration " +
                fixedText(at.iteration),
            selection};
}

} // namespace prunescope::ui
