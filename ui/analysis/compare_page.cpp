#include "ui/analysis/compare_page.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "ui/base/list_view.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"
#include "ui/panels/colouring.h"

#include <QComboBox>
#include <QSpinBox>

namespace prunescope::ui {
namespace {

/// What sets a run apart, beyond its sizes.
QString detailsOf(const RunSummary& run) {
    const Settings& settings = run.settings;
    QStringList details{specOf(settings.method).title, run.tryText.isEmpty() ? "" : "try: " + run.tryText};
    for (const SettingSpec& spec : settingSpecs()) {
        const QJsonValue value = spec.valueIn(settings);
        const bool isShownElsewhere =
            QStringList{"method", "hidden", "sources", "threads"}.contains(toText(spec.flag));
        if (!isShownElsewhere && spec.appliesTo(settings.method) &&
            (value != spec.valueIn({}) || spec.flag == "seed")) {
            details << (value.isBool() ? (value.toBool() ? "" : "no ") + toText(spec.flag)
                                       : toText(spec.flag) + ' ' + value.toVariant().toString());
        }
    }
    details << (run.stop == StopReason::Converged ? "" : "unsettled");
    details.removeAll("");
    return details.join(", ");
}

/// The runs have the theme's categories as their colours.
void describe(PagePlot& panel, const std::vector<const Comparisons::Entry*>& shown, const QString& remark) {
    QStringList legend;
    for (const auto* entry : shown) {
        legend << legendEntry(
            u'■', theme().categories.at(legend.size()),
            QString("run %1, %2").arg(entry->number).arg(specOf(entry->summary.settings.method).title));
    }
    panel.explain(shown.empty() ? "No run has ended yet."
                                : "The runs on data " + shown.front()->dataLetter + ". " + remark);
    panel.showLegend(legend.join("&nbsp; "));
}

} // namespace

ComparePage::ComparePage(Workspace& workspace)
    : Page(workspace), comparisons_(workspace.comparisons()),
      runs_(new ListView(
          "runs", "Runs",
          {{"Run", "In the order that they ended", 40},
           {"Data", "Runs under one letter have the same rows, columns, transforms and hidden cells. Only "
                    "they can be compared."},
           {"Settings", "What sets it apart"},
           {"Units", "In use, of those offered", 72},
           {"Sources", "In use, of those offered", 68},
           {"Error", "The root mean square error of the reconstruction, in standard deviations", 66},
           {"Held out", "The error on hidden cells, in standard deviations, and that of a linear model", 104},
           {"Cost",
            "Lower is better. NFA’s is sampled, in nats, ± one standard error. LOCOCODE’s is on another "
            "scale, which also depends on λ and the units on offer.",
            144}},
          [this] { return std::ssize(comparisons_.runs()); }, [this](int place) { return runRow(place); })),
      overlay_(new PagePlot(workspace, "overlay", "Side by side",
                            "Only runs on the same data as the picked one are drawn. Under Cost they must "
                            "also share its method, since other costs are on another scale.",
                            [this](PagePlot& panel, const Frame&) {
                                return quantity_->checkedId() == 2 ? errorFigure(panel)
                                                                   : overlayFigure(panel);
                            })) {
    withHelp(this, "results.md#comparing-runs");
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(8);
    QVBoxLayout& card = addCard(*rows, 2, "Runs and tries");
    card.addWidget(makeParagraph("Each is added when it ends. Change a setting and train again, then click "
                                 "one to see it beside those on the same data."));
    card.addWidget(runs_, 1);
    auto* plots = new QHBoxLayout;
    rows->addLayout(plots, 3);
    plots->addWidget(overlay_, 1);
    quantity_ =
        addTabs(overlay_->header(),
                {{"Cost", "overlayCost", "Each run’s cost"},
                 {"Units", "overlayUnits", "Each run’s units in use"},
                 {"Error", "overlayError", "Each run’s reconstruction error, against its units in use"}});
    addSweep(*plots);

    connect(quantity_, &QButtonGroup::idClicked, &overlay_->plot(), &Plot::resetZoom);
    connect(runs_, &ListView::picked, this, [this](int place) {
        pickedNumber_ = comparisons_.runs()[place].number;
        overlay_->plot().resetZoom();
    });
    connect(&comparisons_, &Comparisons::changed, this, [this] {
        refreshIfSeen();
        overlay_->refresh();
        sweep_->refresh();
    });
}

void ComparePage::addSweep(QBoxLayout& layout) {
    sweep_ = new PagePlot(
        workspace(), "sweep", "Sweep",
        "Each point is the best of at least three runs with that many on offer, and the other settings as "
        "they are now.",
        [this](PagePlot& panel, const Frame&) { return sweepFigure(panel); },
        [this](const PagePlot& panel, const Frame&, QPointF value) -> std::optional<PagePlot::Hit> {
            const auto& points = comparisons_.sweep().points;
            Points places;
            for (const Sweep::Point& point : points) {
                places << QPointF(point.offered, point.cost.value);
            }
            const auto place = panel.nearest(places, value);
            if (!place) {
                return std::nullopt;
            }
            const auto& [offered, inUse, cost] = points[*place];
            return PagePlot::Hit{QString("%1 of %2 in use\nFair cost ").arg(inUse).arg(offered) +
                                 fixedText(cost.value) + " ± " + natsText(cost.error)};
        });
    sweepPart_ = named(new QComboBox, "sweepPart");
    sweepPart_->addItems({"Units", "Sources"}); // in the order of Part
    sweepPart_->setAccessibleName("What to sweep");
    sweepFirst_ = named(new QSpinBox, "sweepFirst");
    sweepLast_ = named(new QSpinBox, "sweepLast");
    sweepFirst_->setAccessibleName("From");
    sweepLast_->setAccessibleName("To");
    sweepButton_ = makeButton("Start", "startSweep",
                              "Train with each number on offer, and plot the final cost", "small");
    auto* controls = new QHBoxLayout;
    controls->setSpacing(4);
    for (QWidget* widget : std::initializer_list<QWidget*>{sweepPart_, sweepFirst_, makeLabel("to", "quiet"),
                                                           sweepLast_, sweepButton_}) {
        controls->addWidget(widget);
    }
    controls->addStretch(1);
    sweep_->addAbovePlot(controls);
    layout.addWidget(sweep_, 1);
    // Only a Bayesian cost can be compared across sizes.
    sweep_->showOnlyIf([this] { return specOf(workspace().settings().method).isBayesian; });

    connect(sweepPart_, &QComboBox::currentIndexChanged, this, &ComparePage::suggestSweep);
    connect(&workspace(), &Workspace::tableChanged, this, &ComparePage::suggestSweep);
    connect(sweepButton_, &QPushButton::clicked, this, [this] {
        if (comparisons_.isSweeping()) {
            comparisons_.cancelSweep();
            return;
        }
        const auto [first, last] = std::minmax({sweepFirst_->value(), sweepLast_->value()});
        sweep_->plot().resetZoom();
        comparisons_.startSweep(Sweep::over(static_cast<Part>(sweepPart_->currentIndex()), first, last),
                                workspace().import().table, workspace().settings());
    });
    suggestSweep();
}

void ComparePage::suggestSweep() {
    const bool isUnits = sweepPart_->currentIndex() == 0;
    for (QSpinBox* box : {sweepFirst_, sweepLast_}) {
        box->setRange(1, isUnits ? Settings::mostUnits : Settings::mostSources);
    }
    sweepFirst_->setValue(1);
    sweepLast_->setValue(isUnits ? std::min(Sweep::mostPoints, workspace().settings().units)
                                 : workspace().settings().sources);
}

int ComparePage::focus() const {
    const auto& runs = comparisons_.runs();
    const auto picked = std::ranges::find(runs, pickedNumber_.value_or(0), &Comparisons::Entry::number);
    return picked == runs.end() ? 0 : static_cast<int>(picked - runs.begin());
}

void ComparePage::refresh() {
    runs_->refresh(focus());
    constexpr int heldOutColumn = 6;
    runs_->setColumnHidden(heldOutColumn, std::ranges::none_of(comparisons_.runs(), [](const auto& entry) {
                               return entry.summary.holdout.has_value();
                           }));
    sweepButton_->setText(comparisons_.isSweeping() ? "Cancel" : "Start");
}

QStringList ComparePage::runRow(int place) const {
    const auto& [number, dataLetter, run, tableKey] = comparisons_.runs()[place];
    const MethodSpec& method = specOf(run.settings.method);
    return {
        QString::number(number),
        dataLetter + QString(": %1 × %2, ").arg(fixedText(static_cast<double>(run.rows))).arg(run.columns) +
            run.table,
        detailsOf(run),
        QString("%1 of %2").arg(run.units.back()).arg(run.unitsOffered),
        method.isAutoencoder ? "" : QString("%1 of %2").arg(run.sources).arg(run.settings.sources),
        significantText(run.error),
        run.holdout ? significantText(run.holdout->error) + " / " + significantText(run.holdout->linearError)
                    : "",
        costText(run.cost.value, run.settings.method) +
            (method.isBayesian ? " ± " + natsText(run.cost.error) : "") + method.costUnit};
}

std::vector<const Comparisons::Entry*> ComparePage::peers(bool byCost) const {
    const auto& runs = comparisons_.runs();
    std::vector<const Comparisons::Entry*> shown;
    for (const auto& entry : runs) {
        const RunSummary& picked = runs[focus()].summary;
        if (byCost ? entry.summary.sharesCostWith(picked) : entry.summary.dataKey == picked.dataKey) {
            shown.insert(&entry.summary == &picked ? shown.begin() : shown.end(), &entry);
        }
    }
    shown.resize(std::min(shown.size(), theme().categories.size()));
    return shown;
}

Figure ComparePage::errorFigure(PagePlot& panel) const {
    const auto shown = peers(false);
    Points bounds{{0, 0}};
    std::vector<Layer> dots;
    for (const auto* entry : shown) {
        bounds << QPointF(entry->summary.units.back(), entry->summary.error);

        dots.emplace_back(
            called(QString("run %1").arg(entry->number),
                   Dots{{bounds.back()}, theme().categories.at(dots.size()), 11, Dots::Shape::Square}));
    }
    const auto [x, y] = shown.empty() ? std::pair<Range, Range>() : rangesOf(bounds);
    Figure figure = panel.plot().blankFigure({"Units in use", x, Axis::Scale::Whole}, {"Error (sd)", y});
    figure.layers = dots;
    describe(panel, shown, "Lower left is better.");
    return figure;
}

Figure ComparePage::overlayFigure(PagePlot& panel) const {
    const bool showsCost = quantity_->checkedId() == 0;
    const auto shown = peers(showsCost);
    const MethodSpec& method =
        shown.empty() ? workspace().method() : specOf(shown.front()->summary.settings.method);
    Points bounds;
    const auto valueOf = [showsCost](const RunSummary& run, Index i) {
        return showsCost ? run.costs[i] : run.units[i];
    };
    for (const auto* entry : shown) {
        // The first costs dwarf the rest.
        const Index last = std::ssize(entry->summary.costs) - 1;
        for (Index i = showsCost ? std::min(last / 3, std::max<Index>(120, last / 10)) : 0; i <= last;
             i += 1 + last / 500) {
            bounds << QPointF(static_cast<double>(last), valueOf(entry->summary, i));
        }
        bounds << QPointF(0, showsCost ? valueOf(entry->summary, last) : 0);
    }
    const auto [x, y] = rangesOf(bounds);
    Figure figure = panel.plot().blankFigure({"Iteration", x, Axis::Scale::Whole},
                                             showsCost ? Axis{method.costTitle, y}
                                                       : Axis{"Units in use", y, Axis::Scale::Whole});

    for (const auto* entry : shown) {
        const QColor colour = theme().categories.at(figure.layers.size());
        const auto heightAt = [&](Index i) { return valueOf(entry->summary, i); };
        figure.layers.insert(
            figure.layers.begin(),
            Line{thinned(std::ssize(entry->summary.costs), figure.x.range, panel.lineBuckets(), heightAt),
                 colour, entry == shown.front() ? 2.8 : 1.5, QString("run %1").arg(entry->number)});
    }
    describe(panel, shown, showsCost ? "Only those whose costs can be compared." : "");
    return figure;
}

Figure ComparePage::sweepFigure(PagePlot& panel) const {
    const Sweep& sweep = comparisons_.sweep();
    const QString noun = sweep.part == Part::Unit ? "unit" : "source";
    Points points;
    for (const Sweep::Point& point : sweep.points) {
        points << QPointF(point.offered, point.cost.value);
    }
    const Range offers =
        sweep.offers.empty() ? Range{0, 10} : Range{sweep.offers.front() - 0.5, sweep.offers.back() + 0.5};
    Range costs = rangesOf(points).second;
    costs.low -= 0.05 * costs.span();
    Figure figure = panel.plot().blankFigure({capitalised(noun) + "s on offer", offers, Axis::Scale::Whole},
                                             {"Cost (nats)", costs});
    Dots best = ringAround({});
    const QString done = QString("%1 of %2").arg(sweep.points.size()).arg(sweep.offers.size());
    if (comparisons_.isSweeping() || !sweep.isDone()) {
        panel.explain(comparisons_.isSweeping() ? "Training… " + done + " are done."
                                                : "Stopped after " + done + '.');
    } else if (sweep.points.empty()) {
        panel.explain("How the final cost depends on the model’s size.");
    } else {
        best.points << *std::ranges::find(points, sweep.bestOffer(), &QPointF::x);
        panel.explain(sweep.verdict());
    }
    figure.layers = {Line{points, theme().accent, 1.5, "sweep"}, Dots{points, theme().accent, 7}, best};
    return figure;
}

} // namespace prunescope::ui
