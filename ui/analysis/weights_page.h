#pragma once

#include "core/model/components.h"
#include "ui/analysis/page.h"

namespace prunescope::ui {

/// The outgoing weights as pictures, rows beside their reconstructions, and the three things that LOCOCODE's
/// authors claim of the units: that they are few, common and separate.
class WeightsPage : public Page {
public:
    explicit WeightsPage(Workspace& workspace);

private:
    void addClaims(QBoxLayout& layout);
    Figure rowsFigure(PagePlot& panel, const Frame& frame, ImageSize size);
    Figure fewFigure(PagePlot& panel, const Frame& frame) const;
    Figure commonFigure(PagePlot& panel, const Frame& frame);
    Figure separateFigure(PagePlot& panel, const Frame& frame);
    const Components& components(const Frame& frame);

    PerFrame<Components> components_;
    PagePlot* rows_ = nullptr;
    std::vector<Index> pictureRows_; ///< the table's row in each of that plot's pictures
};

} // namespace prunescope::ui
