#include "ui/panels/variance_history_panel.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"
#include "ui/panels/colouring.h"

#include <algorithm>

namespace prunescope::ui {

VarianceHistoryPanel::VarianceHistoryPanel(Workspace& workspace) : VariancePanel(workspace, "over time") {
    const QButtonGroup* parts =
        addTabs(header(), // in the order of Part
                {{"Units", "showUnits", "The variance of each unit’s outgoing weights (v_B)"},
                 {"Sources", "showSources", "The variance of each source (v_s)"},
                 {"Noise", "showNoise", "The noise variance of each column (v_x)"}});
    QPushButton* band =
        makeButton("Prior", "showHyperprior",
                   "Show the hyperprior: the range that the model has learnt to expect of these "
                   "variances, as its centre ± 1 sd",
                   "tab");
    band->setCheckable(true);
    header().insertWidget(0, asShy(band));
    header().insertSpacing(1, 8);
    const auto choose = [parts, band, &workspace] {
        workspace.setVarianceView({static_cast<Part>(parts->checkedId()), band->isChecked()});
    };
    workspace.followMethod(this, [buttons = parts->buttons() << band](const MethodSpec& method) {
        for (QAbstractButton* button : buttons) {
            button->setVisible(method.isBayesian);
        }
    });
    connect(parts, &QButtonGroup::idClicked, this, choose);
    connect(band, &QPushButton::clicked, this, choose);
    connect(&workspace, &Workspace::viewChanged, this, [parts, band, &workspace] {
        parts->button(static_cast<int>(workspace.varianceView().part))->setChecked(true);
        band->setChecked(workspace.varianceView().withHyperprior);
    });
}

Figure VarianceHistoryPanel::makeFigure(const Frame& frame) {
    followPart();
    const Past past = workspace().past();
    const Record& now = frame.record;
    const Part shown = part();
    const Index count = std::ssize(now.variances(shown));
    const Axis iterations = plot().blankFigure(iterationAxis(frame), {}).x;
    // Fewer points each when there are many lines, so that a frame takes about the same time.
    const Index buckets =
        isUnabridged() ? lineBuckets() : std::min(lineBuckets(), std::max<Index>(12, 2400 / count));
    // A crowd of thick lines is a blur, and Qt paints one-pixel lines several times faster.
    const double liveWidth = (shown == Part::Unit ? now.unitsInUse() : count) > 24 ? 1 : 1.8;

    std::vector<Line> off;
    std::vector<Line> on;
    Line picked{{}, theme().selected, 3};
    Range range{1, 1};
    for (Index index = 0; index < count; ++index) {
        const Points points = thinned(
            std::ssize(past.records), iterations.range, buckets,
            [&](Index i) { return past.records[i].variances(shown)[index]; }, Axis::Scale::Log,
            shown == Part::Unit ? past.birthOf(index) : 0);
        for (const QPointF& point : points) {
            range = {std::min(range.low, point.y()), std::max(range.high, point.y())};
        }
        picked.points = index == selected() ? points : picked.points;
        const QString name = isUnabridged() ? nameOf(index) : QString();
        if (now.isInUse(shown, index)) {
            on.push_back({points, theme().accent, liveWidth, name});
        } else {
            off.push_back({points, theme().off, 1, name});
        }
    }

    Figure figure = plot().blankFigure(iterations, varianceAxis(range));
    shadeWarmUp(frame, figure);
    addHyperprior(figure);
    figure.layers.insert(figure.layers.end(), off.begin(), off.end());
    figure.layers.insert(figure.layers.end(), on.begin(), on.end());
    figure.layers.emplace_back(picked);
    markEvents(frame, figure);
    return figure;
}

void VarianceHistoryPanel::shadeWarmUp(const Frame& frame, Figure& figure) const {
    const Record& now = frame.record;
    const auto [bottom, top] = figure.y.range;
    const double end = now.stage == Stage::WarmUp ? std::max(now.spec().warmUp, now.iteration)
                                                  : workspace().past().warmUpEnd();
    figure.layers.emplace_back(
        Area{{{0, top}, {end, top}}, {{0, bottom}, {end, bottom}}, faint(theme().off, 0.14)});
    if (const double pixels = plot().room().width() * end / figure.x.range.span(); pixels > 58) {
        figure.captions.push_back(
            {{end / 2, bottom}, pixels > 190 ? "warm-up: no pruning yet" : "warm-up", theme().quietText});
    }
}

void VarianceHistoryPanel::addHyperprior(Figure& figure) const {
    Area band{{}, {}, faint(theme().categories[2], 0.16)};
    Line centre{{}, theme().categories[2]};
    if (workspace().varianceView().withHyperprior) {
        const auto records = workspace().past().records;
        const auto trace = [&](double Band::* edge) {
            return thinned(
                std::ssize(records), figure.x.range, lineBuckets(),
                [&](Index i) { return records[i].hyperprior(part()).*edge; }, Axis::Scale::Log);
        };
        band.upper = trace(&Band::high);
        band.lower = trace(&Band::low);
        centre.points = trace(&Band::centre);
    }
    figure.layers.insert(figure.layers.end(), {band, centre});
}

void VarianceHistoryPanel::markEvents(const Frame& frame, Figure& figure) {
    constexpr int captionIterations = 40;
    const Past past = workspace().past();
    const auto placeOf = [&](Index index, int iteration) {
        return QPointF(iteration, past.records[iteration].variances(part())[index]);
    };

    Dots faded{{}, theme().card, 7, Dots::Shape::Circle, theme().quietText};
    Dots removed{{}, theme().text, 9, Dots::Shape::Diamond};
    for (Index index = 0; index < std::ssize(frame.record.variances(part())); ++index) {
        if (const auto off = past.wentOff(index, part())) {
            // What was taken out is marked where it last stood, at the top of its fall.
            const bool hasFaded = off->kind == Event::Kind::Faded;
            (hasFaded ? faded : removed).points << placeOf(index, off->iteration - (hasFaded ? 0 : 1));
        }
    }
    if (const auto index = selected()) {
        figure.captions.push_back(
            {placeOf(*index, frame.record.iteration), nameOf(*index).toLower(), theme().selected});
    }
    figure.layers.insert(figure.layers.end(), {faded, removed});
    explain(explanation(!removed.points.empty()));

    if (const auto index = selected(); index && !frame.record.isInUse(part(), *index)) {
        return; // its name is where the news would go
    }
    QStringList news;
    for (auto event = past.events.rbegin();
         !frame.stop && event != past.events.rend() && event->iteration == past.events.back().iteration &&
         frame.record.iteration - event->iteration < captionIterations && news.size() < 3;
         ++event) {
        news.prepend(newsOf(*event, frame));
    }
    figure.captions.push_back({{figure.x.range.high, figure.y.range.low}, news.join(", "), theme().text});
}

QString VarianceHistoryPanel::key() const {
    return part() == Part::Column ? ""
                                  : legendEntry(u'━', theme().accent, "in use") + "&nbsp; " +
                                        legendEntry(u'━', theme().off, "off") + "&nbsp; " +
                                        legendEntry(u'○', theme().quietText, "faded here");
}

QString VarianceHistoryPanel::explanation(bool hasRemovals) const {
    if (workspace().varianceView().withHyperprior) {
        return "Green: the range that the model has learnt to expect, ± 1 sd.";
    }
    if (part() == Part::Column) {
        const Index step = Record::columnStep(std::ssize(workspace().frame()->noise));
        return step == 1 ? "Each line is one column’s noise. At 1, nothing of it is explained."
                         : "Each line is a column’s noise. One column in " +
                               fixedText(static_cast<double>(step)) + " is shown.";
    }
    if (part() == Part::Unit && !workspace().frame()->prunes) {
        return "Pruning is off, so every unit’s line is held at 1.";
    }
    if (hasRemovals) {
        return QString(part() == Part::Unit ? "Each line is a unit." : "Each line is a source.") +
               "   ○ faded   ◆ taken out";
    }
    if (part() == Part::Source) {
        return "Each line is a source. One that the units stop reading turns grey.";
    }
    const QString quantity = workspace().method().strengthInWords;
    return (plot().room().width() > 560 ? quantity : "") + "A sinking line is a unit being switched off.";
}

std::optional<PlotPanel::Hit> VarianceHistoryPanel::hitAt(const Frame& /*frame*/, QPointF value) const {
    // Lines fall steeply, so the nearest point may lie a few pixels to the side.
    const double iterationsPerPixel = plot().figure().x.range.span() / plot().room().width();
    std::optional<Hit> hit;
    double nearest = reach;
    for (int aside = -6; aside <= 6; ++aside) {
        const Record& at = recordNear(value.x() + aside * iterationsPerPixel);
        const std::vector<double>& variances = at.variances(part());
        for (Index index = 0; index < std::ssize(variances); ++index) {
            const double distance = plot().pixelsBetween(value, QPointF(at.iteration, variances[index]));
            if (distance < nearest) {
                nearest = distance;
                hit = hitOn(index, at);
            }
        }
    }
    return hit;
}

} // namespace prunescope::ui
