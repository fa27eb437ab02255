#include "ui/panels/cost_panel.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"
#include "ui/panels/colouring.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <span>

namespace prunescope::ui {

namespace {

constexpr auto usual = "Lower is better. Ticks mark units going off.";

} // namespace

CostPanel::CostPanel(Workspace& workspace)
    : PlotPanel(workspace, "Cost", usual, {}),
      wholeRange_(makeButton("Whole range", "wholeRange",
                             "The first iterations dwarf the rest, so the axis follows the recent range",
                             "link")),
      split_(makeButton("Split", "splitCost", "Show the parts that add up to the cost", "tab")) {
    for (QPushButton* button : {split_, wholeRange_}) {
        button->setCheckable(true);
        header().addWidget(asShy(button));
    }
    workspace.followMethod(this, [this](const MethodSpec& method) {
        setSymbols(method.costHelp);
        withHelp(this, method.costTopic);
    });
    connect(split_, &QPushButton::toggled, &plot(), &Plot::resetZoom);
    connect(wholeRange_, &QPushButton::toggled, this, [this](bool whole) {
        wholeRange_->setText(whole ? "Recent range" : "Whole range");
        plot().resetZoom();
    });
}

Figure CostPanel::makeFigure(const Frame& frame) {
    const Past past = workspace().past();
    const auto records = past.records;
    const Record& now = frame.record;
    // A long run keeps its pruning in view, which starts when the warm-up ends.
    const int from = wholeRange_->isChecked()
                         ? 0
                         : std::min(now.iteration / 3, std::max(past.warmUpEnd(), now.iteration / 10));
    if (split_->isChecked()) {
        return partsFigure(frame, from);
    }
    showLegend({});
    // The cost can rise where a trial is accepted or the prior changes.
    const auto [lowest, highest] = std::ranges::minmax_element(records.subspan(from), {}, &Record::cost);
    // A unit that is brought in can throw it far up for a moment, which may run off the top.
    const double usualTop = std::max(records[from].cost, now.cost);
    const double top = wholeRange_->isChecked()
                           ? highest->cost
                           : std::min(highest->cost, usualTop + 3 * (usualTop - lowest->cost));
    const double fall = std::max(top - lowest->cost, now.iteration == 0 ? std::abs(now.cost) : 1.0);
    Figure figure = plot().blankFigure(iterationAxis(frame),
                                       {now.spec().costTitle, roundedOut({lowest->cost - 0.12 * fall, top})});
    if (const auto start = past.separationStart()) {
        figure.captions.push_back({QPointF(*start, records[*start].cost), "separation", theme().quietText});
    }
    if (records.front().sampleRows > 0 && now.sampleRows == 0) { // the cost steps there
        const Record& last = std::ranges::find(records, 0, &Record::sampleRows)[-1];
        figure.captions.push_back({QPointF(last.iteration, last.cost), "on to every row", theme().quietText});
    }

    // One line that dips out of sight between the ticks.
    const Range view = figure.y.range;
    const double hidden = view.low - 0.05 * view.span();
    Line ticks{{}, theme().quietText};
    Line picked{{}, theme().selected, 2.5};
    for (const Event& event : past.events) {
        if (event.part == Part::Unit && event.isOff()) {
            (event.index == workspace().selection().unit ? picked : ticks).points
                << QPointF(event.iteration, hidden) << QPointF(event.iteration, view.low + 0.07 * view.span())
                << QPointF(event.iteration, hidden);
        }
    }
    const auto costAt = [&](Index i) { return records[i].cost; };
    Dots trials{{}, theme().text, 9, Dots::Shape::Diamond};
    for (const auto& [before, record] : records | std::views::pairwise) {
        if (before.stage == Stage::Checking && record.stage == Stage::Pruning && !record.isEdit) {
            trials.points << QPointF(record.iteration, record.cost);
        }
    }
    explain(trials.points.empty() ? usual : "Ticks: units off.  ◆ a trial model took over");
    figure.layers = {
        ticks, picked, trials,
        Line{thinned(std::ssize(records), figure.x.range, lineBuckets(), costAt), theme().text, 1.8, "cost"}};
    return figure;
}

Figure CostPanel::partsFigure(const Frame& frame, int from) {
    const auto records = workspace().past().records;
    Range range{0, 0};
    for (const Record& record : records.subspan(from)) {
        const auto [lowest, highest] = std::ranges::minmax(record.costParts);
        range = {std::min({range.low, lowest, record.cost}), std::max({range.high, highest, record.cost})};
    }
    Figure figure =
        plot().blankFigure(iterationAxis(frame), {frame.record.spec().costTitle, roundedOut(range)});

    QStringList legend;
    const auto add = [&](const QString& name, const QColor& colour, const auto& costOf) {
        const auto costAt = [&](Index i) { return costOf(records[i]); };
        figure.layers.emplace_back(
            Line{thinned(std::ssize(records), figure.x.range, lineBuckets(), costAt), colour, 1.8, name});
        legend << legendEntry(u'■', colour, name + ' ' + costText(costOf(frame.record), frame.record.method));
    };
    const auto names = frame.record.spec().costParts;
    for (std::size_t part = 0; part < names.size(); ++part) {
        add(names[part], theme().categories.at(part),
            [part](const Record& record) { return record.costParts.at(part); });
    }
    add("total", theme().text, [](const Record& record) { return record.cost; });
    explain("The parts that add up to the cost.");
    showLegend(legend.join("&nbsp; "));
    return figure;
}

std::optional<PlotPanel::Hit> CostPanel::hitAt(const Frame& /*frame*/, QPointF value) const {
    const Record& at = recordNear(value.x());
    QStringList lines{"Iteration " + fixedText(at.iteration),
                      "Cost " + costText(at.cost, at.method) + at.spec().costUnit};
    for (std::size_t part = 0; split_->isChecked() && part < at.spec().costParts.size(); ++part) {
        lines << QString("    %1 ").arg(at.spec().costParts[part]) +
                     costText(at.costParts.at(part), at.method);
    }
    lines << inUseText(at) + " in use";
    return Hit{lines.join('\n')};
}

} // namespace prunescope::ui
