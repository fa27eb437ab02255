#include "ui/inspector/signal_plot.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"

#include <algorithm>

namespace prunescope::ui {

SignalPlot::SignalPlot(Workspace& workspace) : UnitPlot(workspace, "In-use measure", {}) {
    workspace.followMethod(this, [this](const MethodSpec& method) {
        setSymbols(method.inUseHelp +
                   QString(" The plot shows that measure as a multiple of its threshold."));
        explain(method.inUseInWords);
    });
}

Figure SignalPlot::figureOf(const UnitStudy& study) {
    constexpr double floor = 1e-3; // a dead unit's measure ends at 0, which a log axis cannot show
    const Past past = workspace().past();
    const auto signalAt = [&](Index i) {
        return std::max<double>(floor, past.records[i].unitSignal[study.unit]);
    };
    const Axis iterations = plot().blankFigure(iterationAxis(*study.now.frame), {}).x;
    const Line line{thinned(std::ssize(past.records), iterations.range, lineBuckets(), signalAt,
                            Axis::Scale::Log, past.birthOf(study.unit)),
                    theme().selected, 2, QString("unit %1").arg(study.unit + 1)};
    const double highest = std::ranges::max(line.points, {}, &QPointF::y).y();

    Figure figure =
        plot().blankFigure(iterations, logAxis("Measure", {floor, std::max(100.0, 100 * highest)}));
    Dots healthy{{}, theme().accent, 8};
    if (study.loss) {
        const int iteration = study.atWork().iteration();
        healthy.points << QPointF(iteration, signalAt(iteration));
        figure.captions.push_back({healthy.points.front(), "last healthy", theme().accent});
    }
    figure.layers = {Line{{{iterations.range.low, 1}, {iterations.range.high, 1}}, theme().text}, line,
                     healthy};
    figure.captions.push_back({{iterations.range.high, 1}, "threshold", theme().text});
    return figure;
}

QString SignalPlot::textAt(const UnitStudy& study, QPointF value) const {
    const Record& at = recordNear(std::max<double>(value.x(), workspace().past().birthOf(study.unit)));
    return "Iteration " + fixedText(at.iteration) + "\nIn-use measure " +
           significantText(at.unitSignal[study.unit]) + "\nShare of the output " +
           percentText(at.unitShare[study.unit]);
}

} // namespace prunescope::ui
