#include "ui/panels/plot_panel.h"

#include "ui/charts/plot.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

PlotPanel::PlotPanel(Workspace& workspace, const QString& title, const QString& explanation,
                     const QString& symbols)
    : workspace_(workspace), plot_(new Plot), explanation_(makeParagraph(explanation)),
      resetZoom_(makeButton("Reset zoom", "resetZoom", "Or double-click the plot, or press 0", "link")),
      header_(new QHBoxLayout), column_(new QVBoxLayout(this)) {
    withRole(this, "card");
    setSizePolicy(QSizePolicy::Ignored,
                  QSizePolicy::Ignored); // the window's proportions decide, not the text
    QLabel* heading = makeLabel(title, "title");
    heading->setMinimumHeight(20);
    for (QLabel* label : {heading, explanation_}) {
        label->setToolTip(asToolTip(symbols + "\n\nScroll to zoom, drag to move, double-click to reset."));
    }
    plot_->setAccessibleName(title);
    plot_->setAccessibleDescription(explanation);
    header_->addWidget(heading, 1);
    header_->addWidget(resetZoom_);
    resetZoom_->hide();
    column_->setContentsMargins(10, 7, 8, 4);
    column_->setSpacing(2);
    column_->addLayout(header_);
    column_->addWidget(explanation_);
    column_->addWidget(plot_, 1);

    connect(&workspace, &Workspace::viewChanged, this, &PlotPanel::refresh);
    connect(&workspace, &Workspace::tableChanged, plot_, &Plot::resetZoom);
    connect(resetZoom_, &QPushButton::clicked, plot_, &Plot::resetZoom);
    connect(plot_, &Plot::viewChanged, this, &PlotPanel::refresh);
    connect(plot_, &Plot::hovered, this, [this](QPointF value) {
        const auto hit = hitInView(value);
        QToolTip::showText(QCursor::pos(),
                           hit ? "<p style='white-space:pre'>" + hit->text.toHtmlEscaped() + "</p>" : "",
                           plot_);
    });
    connect(plot_, &Plot::clicked, this, [this](QPointF value) {
        const auto hit = hitInView(value);
        workspace_.select(hit ? hit->selection.value_or(workspace_.selection()) : Selection());
    });
    connect(plot_, &Plot::stepped, this, [this](int direction) {
        if (const Frame* frame = workspace_.frame()) {
            workspace_.select(stepped(*frame, direction));
        }
    });
}

void PlotPanel::refresh() {
    resetZoom_->setVisible(plot_->isZoomed());
    if (const Frame* frame = workspace_.frame()) {
        plot_->show(makeFigure(*frame));
        return;
    }
    // The series stay, without their points, ready for the next run.
    Figure empty{plot_->figure().x, plot_->figure().y, plot_->figure().layers};
    for (Layer& layer : empty.layers) {
        std::visit([](auto& each) { each = {}; }, layer);
    }
    plot_->show(empty);
}

std::optional<PlotPanel::Hit> PlotPanel::hitInView(QPointF value) const {
    const Figure& figure = plot_->figure();
    const bool inside = figure.x.range.contains(value.x()) && figure.y.range.contains(value.y());
    return workspace_.frame() && inside ? hitAt(*workspace_.frame(), value) : std::nullopt;
}

Selection PlotPanel::stepped(const Frame& frame, int direction) const {
    Selection selection = workspace_.selection();
    selection.unit = neighbour(selection.unit, direction, std::ssize(frame.record.unitInUse));
    return selection;
}

void PlotPanel::explain(const QString& explanation) {
    explanation_->setText(explanation);
}

void PlotPanel::addToHeader(QWidget* control) {
    header_->addWidget(control);
}

void PlotPanel::addAbovePlot(QLayout* controls) {
    column_->insertLayout(column_->indexOf(plot_), controls);
}

void PlotPanel::addBelowPlot(QWidget* legend) {
    column_->addWidget(legend);
}

Index PlotPanel::lineBuckets() const {
    return std::clamp(plot_->width() / 6, 40, 120);
}

Axis PlotPanel::iterationAxis(const Frame& frame) {
    const double reached = std::max(frame.record.iteration, frame.stop ? 10 : 290);
    return {"Iteration", roundedOut({0, reached}), Axis::Scale::Whole};
}

const Record& PlotPanel::recordNear(double iteration) const {
    const auto& records = workspace_.history().records();
    return records[std::clamp<Index>(std::llround(iteration), 0, std::ssize(records) - 1)];
}

Index neighbour(std::optional<Index> current, int direction, Index count) {
    return (current.value_or(direction > 0 ? -1 : 0) + direction + count) % count;
}

} // namespace prunescope::ui
