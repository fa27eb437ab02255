#include "ui/panels/cost_panel.h"

#include "core/base/text.h"
#include "ui/charts/plot.h"
#include "ui/theme.h"
#include "ui/widgets.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace prunescope::ui {

namespace {

constexpr auto usual = "Lower is better. Ticks mark units going off.";

} // namespace

CostPanel::CostPanel(Workspace& workspace)
    : PlotPanel(workspace, "Cost", usual,
                "The cost is E[ln q − ln p], or −ELBO: the misfit plus the price of describing the sources "
                "and weights. "
                "It is an upper bound on −ln p(data), and can be negative."),
      wholeRange_(makeButton("Whole range", "wholeRange",
                             "The first iterations dwarf the rest, so the axis follows the recent range",
                             "link")) {
    wholeRange_->setCheckable(true);
    addToHeader(wholeRange_);
    connect(wholeRange_, &QPushButton::toggled, this, [this](bool whole) {
        wholeRange_->setText(whole ? "Recent range" : "Whole range");
        plot().resetZoom();
    });
}

Figure CostPanel::makeFigure(const Frame& frame) {
    const History& history = workspace().history();
    const auto& records = history.records();
    const Record& now = frame.record;
    // A long run keeps its pruning in view, which starts when the warm-up ends.
    const int from = wholeRange_->isChecked()
                         ? 0
                         : std::min(now.iteration / 3, std::max(history.warmUpEnd(), now.iteration / 10));
    // The cost can rise where a part is removed or the prior changes.
    const auto [lowest, highest] =
        std::ranges::minmax_element(std::span(records).subspan(from), {}, &Record::cost);
    const double fall = std::max(highest->cost - lowest->cost, now.iteration == 0 ? std::abs(now.cost) : 1.0);
    Figure figure = plot().blankFigure(
        iterationAxis(frame), {"Cost (nats)", roundedOut({lowest->cost - 0.12 * fall, highest->cost})});
    if (const auto start = history.separationStart()) {
        figure.captions.push_back({QPointF(*start, records[*start].cost), "separation", theme().quietText});
    }

    // One line that dips out of sight between the ticks.
    const Range view = figure.y.range;
    const double hidden = view.low - 0.05 * view.span();
    Line ticks{{}, theme().quietText};
    Line picked{{}, theme().selected, 2.5};
    for (const UnitEvent& event : history.events()) {
        if (!event.inUse) {
            (event.unit == workspace().selection().unit ? picked : ticks).points
                << QPointF(event.iteration, hidden) << QPointF(event.iteration, view.low + 0.07 * view.span())
                << QPointF(event.iteration, hidden);
        }
    }
    // The first costs are thousands of plots high, which is slow to outline and cannot be seen.
    const auto costAt = [&](Index i) { return std::min(records[i].cost, view.high + 20 * view.span()); };
    Dots removals{{}, theme().text, 9, Dots::Shape::Diamond};
    for (const Record& record : records) {
        if (record.removedSource) {
            removals.points << QPointF(record.iteration, record.cost);
        }
    }
    explain(removals.points.empty() ? usual : "Ticks: units off.  ◆ source removed by trial");
    figure.layers = {
        ticks, picked, removals,
        Line{thinned(std::ssize(records), figure.x.range, lineBuckets(), costAt), theme().text, 1.8}};
    return figure;
}

std::optional<PlotPanel::Hit> CostPanel::hitAt(const Frame& /*frame*/, QPointF value) const {
    const Record& at = recordNear(value.x());
    return Hit{"Iteration " + fixedText(at.iteration) + "\nCost " + fixedText(at.cost, 1) + " nats\n" +
               countText(at.unitsInUse(), "unit") + " and " + countText(at.sourcesInUse(), "source") +
               " in use"};
}

} // namespace prunescope::ui
