#include "ui/panels/unit_rows.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"

namespace prunescope::ui {

std::array<std::pair<const char*, const char*>, unitColumns> unitHeadings(const MethodSpec& method) {
    return {{{"Unit", "Its number in every view"},
             {"State", method.inUseHelp},
             {method.strength, method.strengthHelp},
             {"Share",
              "The variance that it sends to the columns, as a share of that of all the units and the noise"},
             {"Costs", method.priceHelp},
             {"Saves", method.priceHelp},
             {"Off at", "The iteration at which it went off"},
             {"How", "It faded by itself, was removed by trial, or was held off in a try"}}};
}

std::array<UnitCell, unitColumns> unitCells(Index unit, const Past& past, Price price) {
    constexpr double last = std::numeric_limits<double>::max();
    const Record& now = past.now();
    const auto off = past.wentOff(unit);
    return {UnitCell{QString::number(unit + 1), static_cast<double>(unit)},
            off ? UnitCell{"○ off", 1} : UnitCell{"● in use", 0},
            {significantText(now.unitStrength[unit], 2), now.unitStrength[unit]},
            {off ? "" : percentText(now.unitShare[unit]), now.unitShare[unit]},
            {costText(price.paid, now.method), price.paid},
            {costText(price.saved, now.method), price.saved},
            off ? UnitCell{fixedText(off->iteration), static_cast<double>(off->iteration)}
                : UnitCell{{}, last},
            off ? UnitCell{toText(off->how()), static_cast<double>(off->kind)} : UnitCell{{}, last}};
}

} // namespace prunescope::ui
