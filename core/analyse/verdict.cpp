#include "core/analyse/verdict.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace prunescope {
namespace {

QString rangeText(CountRange range) {
    return QString::number(range.fewest) +
           (range.most > range.fewest ? "–" + QString::number(range.most) : "");
}

bool disagree(const Agreement& agreement) {
    return agreement.units.most > agreement.units.fewest || agreement.sources.most > agreement.sources.fewest;
}

/// "6" and "3", or ranges if good runs disagree.
std::pair<QString, QString> countsText(const Frame& frame) {
    const Record& now = frame.record;
    // Separation may have changed the counts since the attempts were compared.
    const auto including = [&](CountRange Agreement::* member, Index count) {
        const CountRange range = frame.agreement ? *frame.agreement.*member : CountRange{count, count};
        return rangeText({std::min(range.fewest, count), std::max(range.most, count)});
    };
    return {including(&Agreement::units, now.unitsInUse()),
            including(&Agreement::sources, now.sourcesInUse())};
}

QString answerText(const Frame& frame) {
    const Record& now = frame.record;
    const QString units = countText(now.units(), "hidden unit");
    const QString sources = countText(std::ssize(now.sourceInUse), "source");
    const auto [unitsInUse, sourcesInUse] = countsText(frame);
    if (now.spec().isAutoencoder) {
        const QString verb = unitsInUse == "1" ? " is" : " are"; // at the start all are in use
        return now.iteration == 0 ? units + verb + " on offer"
                                  : unitsInUse + " of " + units + verb + " in use";
    }
    if (now.iteration == 0) {
        return units + " and " + sources + " are on offer";
    }
    return QString("%1 of %2 and %3 of %4 are in use").arg(unitsInUse, units, sourcesInUse, sources);
}

/// Whether every source on offer is in use, though the table has room for more.
bool isCapped(const Frame& frame) {
    const Index sources = frame.record.sourcesInUse();
    return sources == std::ssize(frame.record.sourceInUse) && sources + 1 < std::ssize(frame.noise);
}

QString driversText(const Frame& frame) {
    if (frame.record.stage == Stage::WarmUp) {
        return answerText(frame);
    }
    const auto [units, sources] = countsText(frame);
    const QString columns = countText(std::ssize(frame.noise), "column");
    if (frame.record.spec().isAutoencoder) {
        return units == "0" ? answerText(frame)
                            : "Your " + columns + " are coded by " + units + " of " +
                                  countText(frame.record.units(), "unit");
    }
    const QString lead = sources == "0" ? "No source is found behind your " + columns
                                        : "Your " + columns + " are driven by " +
                                              (frame.stop && isCapped(frame) ? "at least " : "about ") +
                                              sources + (sources == "1" ? " source" : " sources");
    return lead + " · " + units + " of " + countText(frame.record.units(), "unit");
}

QString fitText(const Frame& frame) {
    if (frame.record.stage == Stage::WarmUp) {
        return {};
    }
    const double variance = frame.unexplained;
    const double explained = frame.record.unitsInUse() == 0 ? 0 : 1 - variance;
    return frame.record.spec().noise + (' ' + significantText(std::sqrt(variance), 2)) + " · explains " +
           shareText(explained) + " of the variance";
}

/// Whether the run was stopped with some of its attempts finished, so that the best of those is on show.
bool stoppedBetweenAttempts(const Frame& frame) {
    return frame.stop == StopReason::Interrupted && frame.attemptsFinished > 0 &&
           frame.attemptsFinished < frame.attempts;
}

QString stateText(const Frame& frame) {
    // In the order of Stage.
    constexpr std::array doing{"warming up", "warming up again", "still improving", "trying changes",
                               "separating"};
    if (frame.awaitsControl) {
        return "training a control";
    }
    if (!frame.stop) {
        const bool isOneOfSeveral = frame.attempts > 1 && frame.record.stage != Stage::Separation;
        const Index sample = frame.record.sampleRows;
        return doing.at(static_cast<std::size_t>(frame.record.stage)) +
               (sample > 0 ? " on " + countText(sample, "row") : "") +
               (isOneOfSeveral ? QString(" · run %1 of %2").arg(frame.attempt + 1).arg(frame.attempts) : "");
    }
    if (stoppedBetweenAttempts(frame)) {
        return QString("stopped after %1 of %2 runs").arg(frame.attemptsFinished).arg(frame.attempts);
    }
    const QString iterations = countText(frame.record.iteration, "iteration");
    if (frame.stop != StopReason::Converged) {
        return "stopped unsettled after " + iterations;
    }
    return "settled after " + iterations +
           (frame.attempts > 1 ? QString(" · best of %1 runs").arg(frame.attempts) : "");
}

/// "a fourth source", for a model with three.
QString nextSourceText(const Record& now) {
    constexpr std::array ordinals{"first", "second",  "third",  "fourth", "fifth",
                                  "sixth", "seventh", "eighth", "ninth",  "tenth"};
    const Index count = now.sourcesInUse();
    return count < std::ssize(ordinals) ? QString(count == 7 ? "an " : "a ") + ordinals.at(count) + " source"
                                        : "a further source";
}

QString marginText(const Frame& frame) {
    const auto& [kept, refused, leavesCorrelation] = frame.margins;
    if (frame.stop != StopReason::Converged || frame.record.sourcesInUse() == 0 || !kept) {
        return {};
    }
    const QString next = nextSourceText(frame.record);
    return "The weakest source is kept by " + natsText(*kept) + " nats" +
           (refused ? ", and " + next + " is refused by " + natsText(*refused) + '.' : ".");
}

QString doubtText(const Frame& frame) {
    constexpr double closeCall = 3; // nats, or odds of 20 to 1
    const bool mayBeFewer = frame.margins.kept.value_or(closeCall) < closeCall;
    const bool mayBeMore = frame.margins.refused.value_or(closeCall) < closeCall;
    if (!mayBeFewer && !mayBeMore) {
        return {};
    }
    return (mayBeMore ? capitalised(nextSourceText(frame.record)) + " is possible"
                      : QString("One source fewer is possible")) +
           (mayBeMore && mayBeFewer ? ", and so is one fewer" : "") +
           ": it is a close call, which more rows would settle.";
}

QString sizeAdvice(const Frame& frame) {
    const Record& now = frame.record;
    if (now.sourcesInUse() == 0 && frame.margins.leavesCorrelation) {
        return "The columns correlate more than chance usually gives, but no source pays its way. It would "
               "take more rows.";
    }
    if (now.unitsInUse() == 0) {
        return now.spec().adviceOnNone;
    }
    if (now.unitsInUse() == std::ssize(now.unitInUse)) {
        return now.spec().adviceOnAll;
    }
    if (isCapped(frame)) {
        return "Every source is in use, so the data may have more. Offer more sources to find out.";
    }
    return doubtText(frame);
}

QString sampleAdvice(const Frame& frame) {
    return frame.stop && frame.record.sampleRows > 0
               ? " The network was still training on a sample of " +
                     countText(frame.record.sampleRows, "row") + ", and has been applied to the others."
               : "";
}

QString adviceText(const Frame& frame) {
    constexpr double negligibleNoise = 0.02;
    const Record& now = frame.record;
    constexpr int longRun = 3000; // on data that look noise-free it can take ten times as many, so say so now
    const bool looksNoiseFree =
        now.spec().isBayesian && now.stage != Stage::WarmUp && std::sqrt(frame.unexplained) < negligibleNoise;
    if (!frame.stop && (!looksNoiseFree || now.iteration < longRun)) {
        return {};
    }
    if (!frame.prunes) {
        return "Pruning is off, so the count of units says nothing about how many the data need.";
    }
    if (looksNoiseFree) {
        return "The data look noise-free, so even a tiny gain pays for a unit, and spare units may stay on. "
               "Check for columns that are computed from others, or offer fewer sources.";
    }
    if (frame.stop == StopReason::IterationLimit) {
        return "The run reached the iteration limit, so the counts may still change. Raise the limit and "
               "train again.";
    }
    if (stoppedBetweenAttempts(frame)) {
        return "This is the best of the runs that had finished. One of the others might have done better.";
    }
    if (frame.stop == StopReason::Interrupted) {
        return "The run was stopped before it settled, so the counts may still be too high.";
    }
    if (frame.agreement && disagree(*frame.agreement)) {
        return QString("The %1 runs that fit about equally well disagree, hence the range. The best of them "
                       "has %2.")
            .arg(frame.agreement->goodAttempts)
            .arg(inUseText(now));
    }
    return sizeAdvice(frame);
}

} // namespace

Verdict verdictOn(const Frame& frame) {
    return {answerText(frame),
            driversText(frame),
            fitText(frame),
            stateText(frame),
            adviceText(frame) + sampleAdvice(frame),
            marginText(frame)};
}

QString inUseText(const Record& record) {
    return countText(record.unitsInUse(), "unit") +
           (record.spec().isAutoencoder ? "" : " and " + countText(record.sourcesInUse(), "source"));
}

QString costText(double cost, Method method) {
    return specOf(method).isBayesian ? natsText(cost) : fixedText(cost, 2);
}

QString shareText(double share) {
    return fixedText(100 * std::clamp(share, 0.0, 0.999), share > 0.994 ? 1 : 0) + '%';
}

QString holdoutText(const HoldoutScore& score) {
    const double ratio = score.error / score.linearError;
    // About two standard errors of that ratio.
    const bool isClose =
        std::abs(std::log(ratio)) < std::max(0.02, 1.5 / std::sqrt(static_cast<double>(score.cells)));
    const QString better = ratio < 1 ? "this model predicts better." : "the linear one predicts better.";
    return "On " + countText(score.cells, "hidden cell") + " the error is " + significantText(score.error) +
           " standard deviations. A linear model with " + countText(score.factors, "factor") + " has " +
           significantText(score.linearError) + ", so " +
           (isClose ? "they predict about equally well." : better);
}

} // namespace prunescope
