#include "ui/inspector/weights_plot.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/charts/plot.h"
#include "ui/panels/pixels.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {
namespace {

QString weightText(Estimate weight) {
    return significantText(weight.value) +
           (weight.error > 0 ? " ± " + significantText(2 * weight.error, 2) : "");
}

/// ±2 sd, as a bar so thin that it is a line. It is one of a comb's teeth, with a back that has no width.
void addWhisker(Area& comb, double lane, Estimate weight, double halfHeight) {
    const double low = weight.value - 2 * weight.error;
    const double high = weight.value + 2 * weight.error;
    comb.upper << QPointF(0, lane) << QPointF(low, lane) << QPointF(low, lane + halfHeight)
               << QPointF(high, lane + halfHeight) << QPointF(high, lane - halfHeight)
               << QPointF(low, lane - halfHeight) << QPointF(low, lane) << QPointF(0, lane);
    comb.lower = {comb.upper.front(), comb.upper.back()};
}

} // namespace

WeightsPlot::WeightsPlot(Workspace& workspace, Side side)
    : UnitPlot(workspace, side == Side::Incoming ? "Incoming weights" : "Outgoing weights",
               side == Side::Incoming
                   ? "The weights into the unit, and its bias. In NFA, those of a dead unit return to their "
                     "prior, so they are very uncertain."
                   : "Its weights to the columns, in standard deviations. Those of a dead unit shrink to 0."),
      side_(side) {}

std::vector<WeightsPlot::Lane> WeightsPlot::lanesOf(const UnitStudy& study) const {
    const Wiring& now = study.now.wiring;
    const Wiring& atWork = study.atWork().wiring;
    std::vector<Lane> lanes;
    if (isByColumn()) {
        for (const Column* column : workspace().table().withRole(Role::Used)) {
            lanes.push_back({column->name, sideOf(now)[lanes.size()], sideOf(atWork)[lanes.size()]});
        }
    } else {
        for (const SourceEstimate& source : study.now.frame->sources) {
            lanes.push_back({study.now.frame->sourceName(std::ssize(lanes)), now.incoming[source.id],
                             atWork.incoming[source.id]});
        }
    }
    if (side_ == Side::Incoming) {
        lanes.push_back({"bias", now.bias, atWork.bias});
    }
    return lanes;
}

Figure WeightsPlot::picturesOf(const UnitStudy& study, ImageSize size) {
    const Pixels pixels(workspace().table(), size);
    const std::vector<const Portrait*> moments =
        study.loss ? std::vector{&study.atWork(), &study.now} : std::vector{&study.now};
    const Tiling tiling(std::ssize(moments), pixels.size(), plot().room());
    const double extent =
        std::max({0.01, extentOf(sideOf(study.atWork().wiring)), extentOf(sideOf(study.now.wiring))});
    Figure figure = plot().blankFigure(tiling.bounds());
    for (const Portrait* moment : moments) {
        figure.pictures.push_back(
            pixels.weights(sideOf(moment->wiring), tiling.placeOf(std::ssize(figure.pictures)), extent));
        figure.pictures.back().name = figure.pictures.back().label =
            "iteration " + fixedText(moment->iteration());
    }
    explain("Blue is positive. Full colour is ±" + significantText(extent, 2) + '.');
    return figure;
}

Figure WeightsPlot::figureOf(const UnitStudy& study) {
    if (const auto& image = workspace().table().image; image && isByColumn()) {
        return picturesOf(study, *image);
    }
    shown_ = lanesOf(study);
    const Index all = std::ssize(shown_);
    if (const Index room = plot().roomForNames(); all > room && !isUnabridged()) {
        std::ranges::stable_sort(shown_, std::greater{},
                                 [](const Lane& lane) { return std::abs(lane.atWork.value); });
        shown_.resize(room);
    }
    const QString margins = workspace().method().isBayesian ? " Lines: ±2 sd." : "";
    const QString marks =
        (study.loss ? "Bars: iteration " + fixedText(study.atWork().iteration()) + ". Dots: now."
                    : "Bars: now.") +
        margins;
    explain(std::ssize(shown_) < all ? marks + QString(" Top %1 of %2.").arg(shown_.size()).arg(all) : marks);

    QStringList names;
    Area bars{{}, {}, faint(theme().accent, 0.4)};
    Area barMargins{{}, {}, theme().text};
    Area dotMargins{{}, {}, faint(theme().selected, 0.7)};
    Dots dots{{}, theme().selected, 6};
    double extent = 0.01;
    const double pixel =
        static_cast<double>(shown_.size()) / std::max(1, plot().room().height() - ChartDrawing::axisRoom);
    for (const auto& [name, now, atWork] : shown_) {
        addBar(bars, names.size(), 0, atWork.value);
        names << name;
        const auto lane = -static_cast<double>(names.size());
        addWhisker(barMargins, lane + (study.loss ? 2.5 * pixel : 0), atWork, pixel);
        if (study.loss) {
            addWhisker(dotMargins, lane, now, 0.7 * pixel);
            dots.points << QPointF(now.value, lane);
        }
        extent = std::max(
            {extent, std::abs(now.value) + 2 * now.error, std::abs(atWork.value) + 2 * atWork.error});
    }
    const double end = roundedOut({0, extent}).high;
    Figure figure = plot().blankFigure({"Weight", {-end, end}}, namedLanes({}, names));
    figure.layers = {called("iteration " + fixedText(study.atWork().iteration()), bars), barMargins,
                     dotMargins, called("now", dots)};
    return figure;
}

QString WeightsPlot::textAt(const UnitStudy& study, QPointF value) const {
    if (const Figure& figure = plot().figure(); !figure.pictures.empty()) {
        const auto spot = figure.pictureAt(value);
        return spot ? "Weight " + significantText(spot->value) : "";
    }
    const auto& [name, now, atWork] = shown_[laneAt(value.y(), shown_.size())];
    return name + "\nNow " + weightText(now) +
           (study.loss ? "\nAt iteration " + fixedText(study.atWork().iteration()) + ": " + weightText(atWork)
                       : "");
}

} // namespace prunescope::ui
