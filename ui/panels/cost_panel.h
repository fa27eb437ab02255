#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// The cost over the iterations.
class CostPanel : public PlotPanel {
public:
    explicit CostPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;

    QPushButton* wholeRange_;
};

} // namespace prunescope::ui
