#include "ui/panels/plot_grid.h"

#include "ui/base/widgets.h"
#include "ui/panels/cost_panel.h"
#include "ui/panels/source_density_panel.h"
#include "ui/panels/source_map_panel.h"
#include "ui/panels/source_traces_panel.h"
#include "ui/panels/variance_bars_panel.h"
#include "ui/panels/variance_history_panel.h"
#include "ui/panels/weights_panel.h"

namespace prunescope::ui {

PlotGrid::PlotGrid(Workspace& workspace)
    : workspace_(workspace), history_(named(new VarianceHistoryPanel(workspace), "varianceHistory")),
      bars_(named(new VarianceBarsPanel(workspace), "varianceBars")),
      tiles_(named(new WeightsPanel(workspace, WeightsPanel::For::Images), "tiles")),
      densities_(named(new SourceDensityPanel(workspace), "sourceDensity")), rows_(new QVBoxLayout(this)) {
    withHelp(this, "window.md#reading-it");
    withHelp(densities_, "model.md#separating-the-sources");
    auto* top = new QHBoxLayout;
    top->addWidget(history_, 70);
    top->addWidget(bars_, 30);
    top->addWidget(tiles_, 70);
    top->addWidget(densities_, 36);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(named(new CostPanel(workspace), "cost"), 31);
    bottom->addWidget(named(new SourceMapPanel(workspace), "sourceMap"), 39);
    traces_ = withHelp(named(new SourceTracesPanel(workspace), "sourceTraces"),
                       "results.md#the-map-and-the-traces");
    bottom->addWidget(traces_, 30);
    bottom_ = holding(bottom);
    rows_->setContentsMargins({});
    for (QBoxLayout* layout : std::initializer_list<QBoxLayout*>{rows_, top, bottom}) {
        layout->setSpacing(8);
    }
    rows_->addWidget(holding(top), 1);
    rows_->addWidget(bottom_, 1);
    connect(&workspace, &Workspace::viewChanged, this, &PlotGrid::arrange);
    arrange();
}

void PlotGrid::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    arrange();
}

void PlotGrid::arrange() {
    const QSizeF room = QSizeF(size()) / zoom();
    const bool isLow = zoom() > 1; // so there is one row, of what matters most
    const bool isNarrow = isLow && room.width() < 700;
    const bool isWide = !isLow && room.width() >= 900;
    const bool isImage = workspace_.table().image.has_value();
    rows_->setDirection(isLow ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    rows_->setStretch(0, isLow ? 4 : 5);
    rows_->setStretch(1, 5);
    bottom_->setVisible(!isLow || (!isNarrow && !isImage));
    setVisibleAtHome(history_, !isNarrow || !isImage);
    setVisibleAtHome(bars_, !isLow && !isImage && room.width() >= 640);
    setVisibleAtHome(tiles_, isImage);
    setVisibleAtHome(densities_, isWide && workspace_.past().separationStart().has_value());
    setVisibleAtHome(traces_, isWide);
}

} // namespace prunescope::ui
