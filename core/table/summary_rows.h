#pragma once

#include "core/table/table.h"

#include <deque>

namespace prunescope {

/// The most rows of statistics that may close a table.
inline constexpr Index mostSummaryRows = 12;

/// The row at which the table turns into statistics of itself: sums, means, deviations and so on. They are
/// known by their numbers, so in any language. `leads` are the first filled cells of its last rows, and a
/// name there lowers the bar.
std::optional<Index> firstSummaryRow(const Table& table, const std::deque<std::string>& leads);

} // namespace prunescope
