#pragma once

#include "core/base/index.h"

/// The largest table that is read. The manual's page on tables states the same figures.
namespace prunescope::limits {

inline constexpr Index fileBytes = 1'500'000'000;
inline constexpr Index rows = 2'000'000;
inline constexpr Index columns = 10'000;
inline constexpr Index cells = 60'000'000;

} // namespace prunescope::limits
