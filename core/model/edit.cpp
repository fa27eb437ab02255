#include "core/model/edit.h"

#include "core/base/text.h"

#include <numeric>

namespace prunescope {

std::vector<Index> Edit::freshUnits(Index units) const {
    std::vector<Index> added(count);
    std::ranges::iota(added, units);
    return kind == Kind::AddFresh ? added : spares;
}

QString Edit::text() const {
    const QString name = numberedText("unit", {&unit, 1});
    const std::array<QString, 7> texts{"hold " + name + " off",   "hold " + name + " off, with spares",
                                       "bring " + name + " back", "add " + countText(count, "unit"),
                                       "add a copy of " + name,   "add a saturated unit",
                                       "add an idle unit"}; // in the order of Kind
    return texts.at(static_cast<std::size_t>(kind));
}

} // namespace prunescope
