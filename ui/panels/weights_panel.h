#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// Every unit's outgoing weights: a tile each if the columns are pixels, and otherwise one heat map.
class WeightsPanel : public PlotPanel {
public:
    enum class For { AnyTable, Images };

    WeightsPanel(Workspace& workspace, For tables);

    bool applies() const override { return tables_ == For::AnyTable || workspace().table().image; }

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
    Figure tiles(const Frame& frame, const std::vector<Wiring>& units, ImageSize size, double extent) const;
    Figure heatMap(const std::vector<Wiring>& units, double extent) const;

    For tables_;
};

} // namespace prunescope::ui
