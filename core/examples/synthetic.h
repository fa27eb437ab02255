#pragma once

#include "core/table/table.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace prunescope {

/// The sizes of a made-up table. Each kind reads the ones that apply to it.
struct Recipe {
    int rows = 1000;
    int columns = 12;
    int sources = 3;
    int units = 6;
    double noise = 0.1;
    std::uint32_t seed = 0;
};

struct Synthetic {
    Table table;
    Table truth; ///< each row's true sources, then its cells before the noise was added
};

/// Gaussian sources through a random tanh network, with standardised outputs.
Synthetic makeTeacher(const Recipe& recipe);

/// Independent standard Gaussian columns.
Synthetic makeNoise(const Recipe& recipe);

struct SyntheticKind {
    std::string_view name;
    std::string_view description;
    Recipe recipe;
    Synthetic (*make)(const Recipe&);
};

std::span<const SyntheticKind> syntheticKinds();

} // namespace prunescope
