#pragma once

#include "ui/panels/colouring.h"
#include "ui/panels/plot_panel.h"

class QComboBox;

namespace prunescope::ui {

/// The rows, placed by two sources and coloured by a column.
class SourceMapPanel : public PlotPanel {
public:
    explicit SourceMapPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
    Selection stepped(const Frame& frame, int direction) const override;
    void offerColumns();
    void offerSources(const Frame& frame);
    QPointF placeOf(const Frame& frame, Index frameRow) const;
    /// The dots are every this many of the frame's rows.
    static Index dotStep(const Frame& frame);

    QComboBox* across_;
    QComboBox* up_;
    QComboBox* colourBy_;
    QLabel* legend_;
    bool axesChosen_ = false; ///< until then they follow the sources in use
    std::optional<Index> pickedSource_;
    std::optional<Colouring> colouring_;
};

} // namespace prunescope::ui
