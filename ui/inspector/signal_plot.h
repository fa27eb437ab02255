#pragma once

#include "ui/inspector/unit_plot.h"

namespace prunescope::ui {

/// The unit's in-use measure over the iterations, with its threshold.
class SignalPlot : public UnitPlot {
public:
    explicit SignalPlot(Workspace& workspace);

private:
    Figure figureOf(const UnitStudy& study) override;
    QString textAt(const UnitStudy& study, QPointF value) const override;
};

} // namespace prunescope::ui
