#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// What the views that give each source a lane share.
class SourceLanesPanel : public PlotPanel {
protected:
    using PlotPanel::PlotPanel;

    QColor colourOf(const SourceEstimate& source) const;

private:
    Selection stepped(const Frame& frame, int direction) const override;
};

} // namespace prunescope::ui
