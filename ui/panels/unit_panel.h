#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// What the two views of the hidden units share.
class UnitPanel : public PlotPanel {
protected:
    UnitPanel(Workspace& workspace, const QString& title, const QString& explanation);

    /// Whole decades that hold the range, and at least the span from a live unit to a dead one.
    static Axis varianceAxis(Range range);
    /// "Unit 3 went off at iteration 221"
    QString stateText(Index unit) const;
    Hit unitHit(Index unit, const Record& at) const;
};

} // namespace prunescope::ui
