#include "core/run/verdict.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace prunescope {
namespace {

double noiseVariance(const Frame& frame) {
    const std::vector<double>& noise = frame.noise;
    return std::inner_product(noise.begin(), noise.end(), noise.begin(), 0.0) /
           static_cast<double>(noise.size());
}

QString answerText(const Frame& frame) {
    const Record& now = frame.record;
    const QString units = countText(std::ssize(now.unitInUse), "hidden unit");
    const QString sources = countText(std::ssize(now.sourceInUse), "source");
    if (now.iteration == 0) {
        return units + " and " + sources + " are on offer";
    }
    return QString("%1 of %2 and %3 of %4 are in use")
        .arg(now.unitsInUse())
        .arg(units)
        .arg(now.sourcesInUse())
        .arg(sources);
}

QString fitText(const Frame& frame) {
    if (frame.record.warmingUp) {
        return {};
    }
    const double variance = noiseVariance(frame);
    const double explained = frame.record.unitsInUse() == 0 ? 0 : std::clamp(1 - variance, 0.0, 0.999);
    return "Noise " + significantText(std::sqrt(variance), 2) + " · explains " +
           fixedText(100 * explained, explained > 0.994 ? 1 : 0) + "% of the variance";
}

QString stateText(const Frame& frame) {
    const QString iterations = countText(frame.record.iteration, "iteration");
    if (!frame.stop) {
        return frame.record.warmingUp ? "warming up" : "still improving";
    }
    return (frame.stop == StopReason::Converged ? "settled after " : "stopped unsettled after ") + iterations;
}

QString adviceText(const Frame& frame) {
    constexpr double negligibleNoise = 0.02;
    const Record& now = frame.record;
    if (!frame.stop) {
        return {};
    }
    if (!now.warmingUp && std::sqrt(noiseVariance(frame)) < negligibleNoise) {
        return "The data look noise-free, so even a tiny gain pays for a unit, and spare units may stay on. "
               "Check for columns that are computed from others.";
    }
    if (frame.stop == StopReason::IterationLimit) {
        return "The run reached the iteration limit, so the counts may still change. Raise the limit and "
               "train again.";
    }
    if (frame.stop == StopReason::Interrupted) {
        return "The run was stopped before it settled, so the counts may still be too high.";
    }
    if (now.unitsInUse() == 0) {
        return "The columns share no structure that the model can find: each looks like noise of its own. "
               "A weak pattern would need more rows.";
    }
    if (now.unitsInUse() == std::ssize(now.unitInUse)) {
        return "Every hidden unit is in use, so the data may need more. Offer more hidden units and train "
               "again.";
    }
    if (now.sourcesInUse() == std::ssize(now.sourceInUse) &&
        now.sourcesInUse() + 1 < std::ssize(frame.noise)) {
        return "Every source is in use, so the data may have more. Offer more sources to find out.";
    }
    return {};
}

} // namespace

Verdict verdictOn(const Frame& frame) {
    return {answerText(frame), fitText(frame), stateText(frame), adviceText(frame)};
}

} // namespace prunescope
