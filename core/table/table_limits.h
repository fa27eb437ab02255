#pragma once

#include "core/base/index.h"

/// The largest table that is read. The manual's page on tables states the same figures.
namespace prunescope::limits {

inline constexpr Index fileBytes = 2'000'000'000;
inline constexpr Index unpackedBytes = 4'000'000'000; ///< of a workbook's sheet
inline constexpr Index rows = 2'000'000;
inline constexpr Index columns = 10'000;
inline constexpr Index cells = 60'000'000;
inline constexpr Index cellBytes = 4'000'000;

/// Throws InputError, saying what would fit, if a table of at least this size is past the limits.
void require(Index tableRows, Index tableColumns);

} // namespace prunescope::limits
