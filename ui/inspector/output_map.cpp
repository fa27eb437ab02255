#include "ui/inspector/output_map.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/charts/plot.h"
#include "ui/panels/colouring.h"
#include "ui/panels/source_map_panel.h"

#include <algorithm>

namespace prunescope::ui {

OutputMap::OutputMap(Workspace& workspace, When when)
    : UnitPlot(
          workspace, "Its output now",
          "Each dot is a row, placed by the two sources that move this unit most, and coloured by the unit’s "
          "output, tanh(A s + a). A long table shows a sample of its rows."),
      when_(when) {}

const Portrait& OutputMap::portraitIn(const UnitStudy& study) const {
    return when_ == When::Now ? study.now : study.atWork();
}

Figure OutputMap::figureOf(const UnitStudy& study) {
    constexpr Index mostDots = 500;
    if (!applies()) {
        return {}; // which the inspector is about to hide
    }
    const Portrait& portrait = portraitIn(study);
    const Frame& frame = *portrait.frame;
    if (when_ == When::LastHealthy) {
        retitle("Its output at iteration " + fixedText(portrait.iteration()));
    }
    // The sources keep the numbers that they have in the other views. One alone is spread out by the row
    // number.
    const std::vector<Index> strongest = study.strongestSources();
    const auto axisOf = [&](std::size_t rank) {
        if (rank == strongest.size()) {
            return std::pair(std::ssize(strongest), sourceAxis(frame, std::ssize(strongest)));
        }
        const Index place = frame.placeOf(strongest[rank]);
        Axis axis = sourceAxis(frame, place);
        axis.title = QString("Source %1").arg(study.now.frame->placeOf(strongest[rank]) + 1);
        return std::pair(place, axis);
    };
    const auto [across, xAxis] = axisOf(0);
    const auto [up, yAxis] = axisOf(1);

    std::vector<Dots> shades;
    for (const QColor& colour : theme().ramp) {
        shades.push_back(called("output from " + fixedText(-1 + 2.0 * static_cast<double>(shades.size()) /
                                                                    static_cast<double>(theme().ramp.size()),
                                                           2),
                                Dots{{}, colour, 5}));
    }
    const std::vector<float>& outputs = portrait.activity.output;
    const RowSample dotted(std::ssize(outputs), mostDots);
    dots_.clear();
    for (const Index i : dotted.list()) {
        dots_.emplace_back(i, QPointF(onSourceAxis(frame, across, i), onSourceAxis(frame, up, i)));
        const auto shade = static_cast<Index>((outputs[i] + 1) / 2 * static_cast<float>(shades.size()));
        shades[std::clamp<Index>(shade, 0, std::ssize(shades) - 1)].points << dots_.back().second;
    }
    const Index thinning = dotted.step() * frame.rows.step();
    explainWithLegend(
        (thinning > 1 ? "One row in " + fixedText(static_cast<double>(thinning)) : "Each dot is a row") +
        ".&nbsp; " + rampLegend("−1", "1"));
    Figure figure = plot().blankFigure(xAxis, yAxis);
    figure.layers.assign(shades.begin(), shades.end());
    return figure;
}

QString OutputMap::textAt(const UnitStudy& study, QPointF value) const {
    const auto distance = [&](const auto& dot) { return plot().pixelsBetween(value, dot.second); };
    const auto& nearest = *std::ranges::min_element(dots_, {}, distance);
    const Portrait& portrait = portraitIn(study);
    return distance(nearest) > reach
               ? QString()
               : "Row " +
                     fixedText(static_cast<double>(
                         workspace().table().rowNumber(portrait.frame->rows[nearest.first]))) +
                     "\nOutput " + fixedText(portrait.activity.output[nearest.first], 2);
}

} // namespace prunescope::ui
