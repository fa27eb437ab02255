#pragma once

#include "ui/panels/source_lanes_panel.h"

namespace prunescope::ui {

/// Each source along the rows, in a lane of its own, with its uncertainty.
class SourceTracesPanel : public SourceLanesPanel {
public:
    explicit SourceTracesPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;

    Axis rowAxis(const Frame& frame) const;
};

} // namespace prunescope::ui
