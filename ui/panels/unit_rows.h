#pragma once

#include "core/history/history.h"
#include "core/model/snapshot.h"

namespace prunescope::ui {

/// The table of hidden units, as the window and the report show it.
inline constexpr int unitColumns = 8;

struct UnitCell {
    QString text;
    double order = 0; ///< to sort by
};

/// Each with its help.
std::array<std::pair<const char*, const char*>, unitColumns> unitHeadings(const MethodSpec& method);

std::array<UnitCell, unitColumns> unitCells(Index unit, const Past& past, Price price);

} // namespace prunescope::ui
