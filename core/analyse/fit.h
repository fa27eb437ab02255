#pragma once

#include "core/analyse/yardstick.h"
#include "core/model/frame.h"

#include <stop_token>

namespace prunescope {

/// How well a model reproduces the rows that it was trained on, beside PCA with as many components as it has
/// sources in use.
struct Fit {
    /// Shares of the variance.
    struct Explained {
        double model = 0;
        double pca = 0;
    };
    struct BadRow {
        Index row = 0;
        double miss = 0;  ///< root mean square, in each column's noise
        Index column = 0; ///< that it misses by most
    };

    std::vector<Explained> columns{};
    Explained overall{};
    std::vector<BadRow> worstRows{}; ///< the worst first
    bool coversEveryRow = true;
};

/// On about `mostRows` of the frame's rows, and fewer of a wide table; or on all of them.
Fit fitOf(const Frame& frame, const Yardstick& yardstick, std::optional<Index> mostRows,
          const std::stop_token& stop = {});

/// One column in up to about a thousand rows, in its own units.
struct ColumnFit {
    std::vector<Index> rows{};
    std::vector<double> measured{}; ///< NaN in a gap
    std::vector<double> model{};
    std::vector<double> pca{};
    std::vector<bool> isUnseen{}; ///< by the model: a gap, or held out
};

ColumnFit columnFitOf(Index column, const Frame& frame, const Yardstick& yardstick);

/// Points in two columns' own units.
using Path = std::vector<std::pair<double, double>>;

/// What the model and PCA can produce, seen in two columns: a curve with one source in use, a mesh with two,
/// and otherwise nothing.
struct Surface {
    std::vector<Path> model{};
    std::vector<Path> pca{};
};

Surface surfaceOf(Index across, Index up, const Frame& frame, const Yardstick& yardstick);

} // namespace prunescope
