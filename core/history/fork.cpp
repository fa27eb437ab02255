#include "core/history/fork.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/model/settings.h"

namespace prunescope {

std::optional<Moment> forkPoint(const Past& past, const Archive& archive) {
    return archive.checkpointBy(past.separationStart().value_or(past.now().iteration + 1) - 1);
}

Fork forkAt(const Past& past, const Archive& archive, Edit edit) {
    const QString refusal = "Cannot " + edit.text();
    const auto start = forkPoint(past, archive);
    if (!start) {
        throw InputError(refusal + " here: this table is too long for earlier states to be kept whole. "
                                   "Pause the run, and try from its end.");
    }
    Fork fork{std::move(edit), *start, History({past.records.first(start->iteration + 1), {}}),
              archive.upTo(start->iteration)};
    const Past before = fork.history.all();
    const Edit& wanted = fork.edit;
    if (wanted.adds() && before.now().units() + wanted.count > Settings::mostUnits) {
        throw InputError(refusal + ": a model has at most " + countText(Settings::mostUnits, "hidden unit") +
                         '.');
    }
    if (wanted.adds() && wanted.kind != Edit::Kind::AddCopy) {
        return fork;
    }
    const auto off = before.wentOff(wanted.unit);
    if (wanted.unit >= before.now().units() || off.has_value() != (wanted.kind == Edit::Kind::Revive)) {
        throw InputError(refusal + ": the nearest earlier state that a try can start from is iteration " +
                         fixedText(start->iteration) + ", where the unit was " +
                         (wanted.kind == Edit::Kind::Revive ? "still on" : "not on") +
                         ". Try from a later point, or pause the run and try from its end.");
    }
    constexpr std::size_t mostSpares = 5;
    for (Index unit = 0; wanted.kind == Edit::Kind::HoldOffWithSpares && unit < before.now().units();
         ++unit) {
        const auto spare = before.wentOff(unit);
        if (spare && spare->kind != Event::Kind::HeldOff && wanted.spares.size() < mostSpares) {
            fork.edit.spares.push_back(unit);
        }
    }
    if (off) {
        fork.edit.healthy = archive.momentOf(*off, off->lastHealthy).model->wiring()[wanted.unit];
    }
    return fork;
}

} // namespace prunescope
