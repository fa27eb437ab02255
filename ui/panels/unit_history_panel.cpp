#include "ui/panels/unit_history_panel.h"

#include "ui/charts/plot.h"
#include "ui/theme.h"

#include <algorithm>

namespace prunescope::ui {

namespace {

constexpr auto usual =
    "Variance of each unit’s outgoing weights B. A sinking line is a unit being switched off.";

QString newsOf(const UnitEvent& event) {
    const QString unit = QString("unit %1 ").arg(event.unit + 1);
    if (event.inUse) {
        return unit + "is back";
    }
    return unit + (event.byTrial ? "was removed by trial" : "went off");
}

} // namespace

UnitHistoryPanel::UnitHistoryPanel(Workspace& workspace)
    : UnitPanel(workspace, "Hidden units over time", usual) {}

Figure UnitHistoryPanel::makeFigure(const Frame& frame) {
    const History& history = workspace().history();
    const Record& now = frame.record;
    const Axis iterations = plot().blankFigure(iterationAxis(frame), {}).x;
    const auto selected = workspace().selection().unit;
    // Fewer points each when there are many lines, so that a frame takes about the same time.
    const Index buckets = std::min(lineBuckets(), std::max<Index>(12, 2400 / std::ssize(now.unitInUse)));

    // A crowd of thick lines is a blur, and Qt paints one-pixel lines several times faster.
    const double liveWidth = now.unitsInUse() > 24 ? 1 : 1.8;

    std::vector<Line> off;
    std::vector<Line> on;
    Line picked{{}, theme().selected, 3};
    Range range{1, 1};
    for (Index unit = 0; unit < std::ssize(now.unitInUse); ++unit) {
        const Points points = thinned(std::ssize(history.records()), iterations.range, buckets,
                                      [&](Index i) { return history.records()[i].unitStrength[unit]; });
        for (const QPointF& point : points) {
            range = {std::min(range.low, point.y()), std::max(range.high, point.y())};
        }
        picked.points = unit == selected ? points : picked.points;
        if (now.unitInUse[unit]) {
            on.push_back({points, theme().accent, liveWidth});
        } else {
            off.push_back({points, theme().off, 1});
        }
    }

    Figure figure = plot().blankFigure(iterations, varianceAxis(range));
    const auto [bottom, top] = figure.y.range;
    const double warmUp = now.stage == Stage::WarmUp ? std::max(100, now.iteration) : history.warmUpEnd();
    QColor shade = theme().off;
    shade.setAlphaF(0.14F);
    figure.layers.emplace_back(Area{{{0, top}, {warmUp, top}}, {{0, bottom}, {warmUp, bottom}}, shade});
    const double warmUpPixels = plot().width() * warmUp / iterations.range.span();
    if (warmUpPixels > 58) {
        figure.captions.push_back({{warmUp / 2, bottom},
                                   warmUpPixels > 190 ? "warm-up: no pruning yet" : "warm-up",
                                   theme().quietText});
    }
    figure.layers.insert(figure.layers.end(), off.begin(), off.end());
    figure.layers.insert(figure.layers.end(), on.begin(), on.end());
    figure.layers.emplace_back(picked);
    markEvents(frame, figure);
    return figure;
}

void UnitHistoryPanel::markEvents(const Frame& frame, Figure& figure) {
    constexpr int captionIterations = 40;
    const History& history = workspace().history();
    const auto selected = workspace().selection().unit;
    const auto placeOf = [&](Index unit, int iteration) {
        return QPointF(iteration, history.records()[iteration].unitStrength[unit]);
    };

    Dots faded{{}, theme().card, 7, Dots::Shape::Circle, theme().quietText};
    Dots removed{{}, theme().text, 9, Dots::Shape::Diamond};
    for (Index unit = 0; unit < std::ssize(frame.record.unitInUse); ++unit) {
        if (const auto off = history.wentOff(unit)) {
            // A removed unit is marked where it last stood, at the top of its fall.
            (off->byTrial ? removed : faded).points << placeOf(unit, off->iteration - (off->byTrial ? 1 : 0));
        }
        if (unit == selected) {
            figure.captions.push_back(
                {placeOf(unit, frame.record.iteration), QString("unit %1").arg(unit + 1), theme().selected});
        }
    }
    figure.layers.insert(figure.layers.end(), {faded, removed});
    explain(removed.points.empty() ? usual
                                   : "Variance of each unit’s weights B.  ○ faded   ◆ removed by trial");

    const auto& events = history.events();
    if (!frame.stop && !events.empty() &&
        frame.record.iteration - events.back().iteration < captionIterations) {
        QStringList news;
        for (auto event = events.rbegin();
             event != events.rend() && event->iteration == events.back().iteration && news.size() < 3;
             ++event) {
            news.prepend(newsOf(*event));
        }
        figure.captions.push_back({{figure.x.range.high, figure.y.range.low}, news.join(", "), theme().text});
    }
}

std::optional<PlotPanel::Hit> UnitHistoryPanel::hitAt(const Frame& /*frame*/, QPointF value) const {
    // Lines fall steeply, so the nearest point may lie a few pixels to the side.
    const double iterationsPerPixel = plot().figure().x.range.span() / plot().width();
    std::optional<Hit> hit;
    double nearest = reach;
    for (int aside = -6; aside <= 6; ++aside) {
        const Record& at = recordNear(value.x() + aside * iterationsPerPixel);
        for (Index unit = 0; unit < std::ssize(at.unitStrength); ++unit) {
            const double distance = plot().pixelsBetween(value, QPointF(at.iteration, at.unitStrength[unit]));
            if (distance < nearest) {
                nearest = distance;
                hit = unitHit(unit, at);
            }
        }
    }
    return hit;
}

} // namespace prunescope::ui
