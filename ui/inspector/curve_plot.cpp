#include "ui/inspector/curve_plot.h"

#include "core/base/text.h"
#include "ui/charts/plot.h"
#include "ui/theme.h"

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

CurvePlot::CurvePlot(Workspace& workspace)
    : UnitPlot(workspace, "On the tanh curve",
               "A histogram of each row’s input, Ā s̄ + ā. In the middle of the curve the unit is nearly "
               "linear, and "
               "at one end it is nearly a constant. A dead unit reads no source, so all its rows have one "
               "input.") {}

Figure CurvePlot::figureOf(const UnitStudy& study) {
    explain(study.loss ? "Inputs. Blue: iteration " + fixedText(study.atWork().iteration()) + ". Orange: now."
                       : "Bars: how many rows have each input.");
    double extent = 3;
    for (const Portrait* portrait : {&study.now, &study.atWork()}) {
        const auto [lowest, highest] = std::ranges::minmax(portrait->activity.input);
        extent = std::max<double>({extent, std::ceil(-lowest), std::ceil(highest)});
    }
    Figure figure = plot().blankFigure({"Input", {-extent, extent}}, {"Output", {-1.05, 1.05}});
    const Range inputs = figure.x.range;
    const auto addRows = [&](const Portrait& portrait, const QColor& colour) {
        const std::vector<float>& rows = portrait.activity.input;
        figure.layers.emplace_back(
            histogramOf({rows.begin(), rows.end()}, inputs, -1.05, 1.5, faint(colour, 0.45)).bars);
    };
    addRows(study.atWork(), theme().accent);
    if (study.loss) {
        addRows(study.now, theme().selected);
    }
    constexpr int segments = 80;
    Line curve{{}, theme().text, 1.5};
    for (int i = 0; i <= segments; ++i) {
        const double input = inputs.low + inputs.span() * i / segments;
        curve.points << QPointF(input, std::tanh(input));
    }
    figure.layers.emplace_back(curve);
    return figure;
}

QString CurvePlot::textAt(const UnitStudy& /*study*/, QPointF value) const {
    return "Input " + fixedText(value.x(), 2) + "\nOutput " + fixedText(std::tanh(value.x()), 2);
}

} // namespace prunescope::ui
