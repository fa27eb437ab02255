#pragma once

#include "core/base/index.h"

#include <Eigen/Core>

namespace prunescope::lococode {

/// The autoencoder  h = logistic(U x + b),  y = W h + c,  or a gradient, as the flat vector that the
/// optimiser moves. Each layer is transposed and ends with a row for the bias.
template <typename Scalar>
struct NetworkOf {
    using Layer = Eigen::ArrayXX<Scalar>;

    Index columns = 0; ///< D, which the paper calls I and O
    Index units = 0;   ///< H
    Eigen::ArrayX<Scalar> values = Eigen::ArrayX<Scalar>::Zero((columns + 1) * units + (units + 1) * columns);

    /// [U b]ᵀ: a column for each unit.
    auto in() { return Layer::Map(values.data(), columns + 1, units); }
    auto in() const { return Layer::Map(values.data(), columns + 1, units); }
    /// [W c]ᵀ: a row for each unit.
    auto out() { return Layer::Map(values.data() + in().size(), units + 1, columns); }
    auto out() const { return Layer::Map(values.data() + in().size(), units + 1, columns); }

    /// ‖W_i‖²
    Eigen::ArrayX<Scalar> squaredStrengths() const {
        Eigen::ArrayX<Scalar> sums = Eigen::ArrayX<Scalar>::Zero(units);
        for (Index k = 0; k < columns; ++k) {
            sums += out().col(k).head(units).square();
        }
        return sums;
    }
};

using Network = NetworkOf<float>;

} // namespace prunescope::lococode
