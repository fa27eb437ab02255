#pragma once

#include "ui/panels/unit_panel.h"

namespace prunescope::ui {

/// Each hidden unit's B variance over the iterations.
class UnitHistoryPanel : public UnitPanel {
public:
    explicit UnitHistoryPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
    void markEvents(const Frame& frame, Figure& figure);
};

} // namespace prunescope::ui
