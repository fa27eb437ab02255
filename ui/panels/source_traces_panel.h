#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// Each source along the rows, in a lane of its own, with its uncertainty.
class SourceTracesPanel : public PlotPanel {
public:
    explicit SourceTracesPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
    Selection stepped(const Frame& frame, int direction) const override;
    Axis rowAxis(const Frame& frame) const;
};

} // namespace prunescope::ui
