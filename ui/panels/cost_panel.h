#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// The cost over the iterations, whole or split into its parts.
class CostPanel : public PlotPanel {
public:
    explicit CostPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;

    /// Its axis holds the iterations from this one on.
    Figure partsFigure(const Frame& frame, int from);

    QPushButton* wholeRange_;
    QPushButton* split_;
};

} // namespace prunescope::ui
