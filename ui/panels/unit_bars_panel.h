#pragma once

#include "ui/panels/unit_panel.h"

namespace prunescope::ui {

/// Each hidden unit's B variance now, as a bar.
class UnitBarsPanel : public UnitPanel {
public:
    explicit UnitBarsPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
};

} // namespace prunescope::ui
