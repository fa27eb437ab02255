#include "core/inspect/try_report.h"

#include "core/base/text.h"

#include <QStringList>

#include <cmath>

namespace prunescope {
namespace {

/// The units for which holds(unit) does.
std::vector<Index> unitsWhere(const Record& record, const auto& holds) {
    std::vector<Index> units;
    for (Index unit = 0; unit < record.units(); ++unit) {
        if (holds(unit)) {
            units.push_back(unit);
        }
    }
    return units;
}

/// By name, unless there are too many to take in.
QString unitsText(const std::vector<Index>& units) {
    return units.size() > 5 ? countText(std::ssize(units), "unit") : numberedText("unit", units);
}

QString survivalText(const Edit& edit, const std::vector<Index>& joined, const Past& past, bool hasEnded) {
    std::vector<Index> alive = joined;
    std::erase_if(alive, [&](Index unit) { return !past.now().unitInUse[unit]; });
    if (edit.kind < Edit::Kind::Revive) {
        const QString held = capitalised(unitsText({edit.unit})) + " is held off";
        if (joined.empty() || !hasEnded) {
            return held + (joined.empty() ? ", with no spare to replace it." : ", and spares may step in.");
        }
        return held + ", and " + (alive.empty() ? "no spare" : unitsText(alive)) + " stepped in.";
    }
    if (joined.size() > 1) {
        return "Of the " + countText(std::ssize(joined), "new unit") + ", " +
               (alive.empty() ? "none" : unitsText(alive)) + (hasEnded ? " survived." : " survived so far.");
    }
    const QString name = capitalised(unitsText(joined));
    if (const auto off = past.wentOff(joined.front())) {
        return name + " did not survive (" + toText(off->how()) + " at iteration " +
               fixedText(off->iteration) + ").";
    }
    return name + (hasEnded ? " survived." : " is on so far.");
}

QString changeText(const Comparison& comparison, Method method) {
    const auto [change, error] = comparison.costChange;
    const int decimals = static_cast<int>(error < 3) + static_cast<int>(error < 0.3);
    const bool isSampled = specOf(method).isBayesian;
    const QString cost = isSampled ? "fair cost" : "cost";
    const QString margin = isSampled ? " ± " + fixedText(error, decimals) + " nats" : "";
    const QString unsettled =
        comparison.bothSettled ? "" : " Training reached the iteration limit, so that may change.";
    if (isTooCloseToCall(comparison.costChange, method)) {
        return "The change in " + cost + ", " + fixedText(change, decimals) + margin +
               ", is too close to call." + unsettled;
    }
    return "The " + cost + " is " + fixedText(std::abs(change), decimals) + margin +
           (change > 0 ? " higher (worse)" : " lower (better)") + " than without the change." + unsettled;
}

} // namespace

bool isTooCloseToCall(Estimate costChange, Method method) {
    return std::abs(costChange.value) <= std::max(specOf(method).costResolution, 2 * costChange.error);
}

QString reportOnTry(const Edit& edit, int start, const Past& past, const Frame& newest) {
    const Record& before = past.records[start];
    const Record& edited = past.records[start + 1];
    const std::vector<Index> joined = unitsWhere(edited, [&](Index unit) {
        return edited.unitInUse[unit] && (unit >= before.units() || !before.unitInUse[unit]);
    });
    QStringList sentences{newest.prunes || edit.kind == Edit::Kind::HoldOff
                              ? survivalText(edit, joined, past, newest.comparison || newest.awaitsControl)
                              : "Pruning is off, so whether a unit survives is not put to the test."};
    if (const auto& comparison = newest.comparison) {
        const std::vector<Index> ousted = unitsWhere(before, [&](Index unit) {
            return comparison->controlUnits[unit] && edited.unitInUse[unit] && !past.now().unitInUse[unit] &&
                   before.unitInUse[unit];
        });
        if (!ousted.empty()) {
            sentences << capitalised(unitsText(ousted)) + " went off, and would not have otherwise.";
        }
        sentences << changeText(*comparison, before.method);
    } else if (newest.stop) {
        sentences << "The try was stopped before its cost could be compared.";
    } else if (newest.awaitsControl) {
        sentences << "Training a control, without the change, to compare the cost…";
    }
    return sentences.join(' ');
}

} // namespace prunescope
