#pragma once

#include "ui/panels/plot_panel.h"

namespace prunescope::ui {

/// What the two views of the learnt variances share. They show the units, the sources or the columns' noise,
/// and each of those is known by its index in a Record.
class VariancePanel : public PlotPanel {
protected:
    /// The title follows the part's name: "over time".
    VariancePanel(Workspace& workspace, QString titleEnd);

    Part part() const { return workspace().varianceView().part; }
    /// Call first, to word the panel for the part on show.
    void followPart();
    /// Whole decades that hold the range, and for units at least the span from a live one to a dead one.
    Axis varianceAxis(Range range) const;
    std::optional<Index> selected() const;
    /// "Unit 3", "Source 2" or a column's name
    QString nameOf(Index index) const;
    Hit hitOn(Index index, const Record& at) const;

private:
    Selection stepped(const Frame& frame, int direction) const override;

    QString titleEnd_;
    Part zoomedPart_ = Part::Unit;
};

/// "unit 3 faded"
QString newsOf(const Event& event, const Frame& frame);

} // namespace prunescope::ui
