#pragma once

#include "ui/panels/variance_panel.h"

namespace prunescope::ui {

/// Each learnt variance now, as a bar.
class VarianceBarsPanel : public VariancePanel {
public:
    explicit VarianceBarsPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
    Axis laneAxis(std::size_t count) const;
    Index indexIn(const Frame& frame, Index lane) const;
};

} // namespace prunescope::ui
