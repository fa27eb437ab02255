#pragma once

#include "core/table/time_axis.h"
#include "ui/panels/source_lanes_panel.h"

namespace prunescope::ui {

/// Each source along the rows or their times, in a lane of its own, with its uncertainty.
class SourceTracesPanel : public SourceLanesPanel {
public:
    explicit SourceTracesPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;

    Axis rowAxis() const;
    const TimeAxis& time() const;

    mutable std::shared_ptr<const Table> table_; ///< that `time_` is of
    mutable std::optional<TimeAxis> time_;
};

} // namespace prunescope::ui
