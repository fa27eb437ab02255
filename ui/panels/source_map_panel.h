#pragma once

#include "ui/panels/colouring.h"
#include "ui/panels/plot_panel.h"

class QComboBox;

namespace prunescope::ui {

/// For the source at this place, or for the row number at the place after the last. It is wide enough for the
/// uncertainty too, so that an unused source looks as flat as it is.
Axis sourceAxis(const Frame& frame, Index place);
double onSourceAxis(const Frame& frame, Index place, Index frameRow);

/// The rows, placed by two sources and coloured by a column.
class SourceMapPanel : public PlotPanel {
public:
    explicit SourceMapPanel(Workspace& workspace);

private:
    Figure makeFigure(const Frame& frame) override;
    std::optional<Hit> hitAt(const Frame& frame, QPointF value) const override;
    Selection stepped(const Frame& frame, int direction) const override;
    QString key() const override;
    void offerColumns();
    void markRowsIn(const QRectF& values);
    void offerSources(const Frame& frame);
    QPointF placeOf(const Frame& frame, Index frameRow) const;
    std::vector<Index> dottedRows(const Frame& frame) const;
    /// The places in the frame of the rows that get a dot, however near the middle they lie.
    RowSample usualDots(const Frame& frame) const;

    QComboBox* across_;
    QComboBox* up_;
    QComboBox* colourBy_;

    bool axesChosen_ = false; ///< until then they follow the sources in use
    std::optional<Index> pickedSource_;
    std::optional<Colouring> colouring_;
};

} // namespace prunescope::ui
