#include "core/methods/lococode/loss.h"

#include "core/base/block_products.h"

#include <cmath>

// With linear outputs, Flat Minimum Search's penalty on one row has a closed form:
//
//   T1 = Σ_i [ D ln h_i² + (D + 1) ln f_i² + (D + 1) ln ‖W_i‖² ]
//   T2 = N ln Σ_k r_k²,   r_k = H + 1 + (D + 1) Σ_i |w_ki| / ‖W_i‖,   N = H (D + 1) + D (H + 1)
//
// T1 leaves out H Σ_j ln x_j², which has no weight in it.

namespace prunescope::lococode {
namespace {

template <typename Scalar>
Scalar squared(double value) {
    return static_cast<Scalar>(value * value);
}

} // namespace

Terms Penalty::factors(Index columns) const {
    const double shared = strength / static_cast<double>(2 * columns + 1);
    return {1, shared * t1, shared * t2 * 5 / static_cast<double>(units)};
}

template <typename Scalar>
WeightTerms<Scalar>::WeightTerms(const NetworkOf<Scalar>& network, const Penalty& penalty)
    : network_(network), penalty_(penalty), floor_(static_cast<Scalar>(penalty.floors.weight)),
      inputs_(static_cast<double>(network.columns + 1)),
      weights_(static_cast<double>(2 * penalty.units * network.columns + penalty.units + network.columns)),
      inverse_((network.squaredStrengths() + squared<Scalar>(penalty.floors.strength)).sqrt().inverse()),
      soft_((network.out().topRows(network.units).square() + floor_ * floor_).sqrt()),
      loads_(network.columns) {
    for (Index k = 0; k < loads_.size(); ++k) {
        loads_(k) = static_cast<Scalar>(penalty.units + 1) +
                    static_cast<Scalar>(inputs_) * ((soft_.col(k) - floor_) * inverse_).sum();
    }
}

template <typename Scalar>
Terms WeightTerms<Scalar>::values() const {
    return {0, -2 * inputs_ * inverse_.template cast<double>().log().sum(),
            weights_ * std::log(loads_.template cast<double>().square().sum())};
}

template <typename Scalar>
Terms WeightTerms<Scalar>::fallWithout(Index unit) const {
    const Eigen::ArrayXd loads = loads_.template cast<double>();
    const Eigen::ArrayXd own =
        inputs_ * (inverse_(unit) * (soft_.row(unit) - floor_)).template cast<double>();
    return {0, -2 * inputs_ * std::log(inverse_(unit) * penalty_.floors.strength),
            weights_ * std::log(loads.square().sum() / (loads - own).square().sum())};
}

// ∂T1/∂w_ki = 2 (D + 1) w_ki / n_i²
// ∂T2/∂w_ki = g_k sign(w_ki) / n_i − w_ki / n_i³ × Σ_l g_l |w_li|,   g_k = 2 N (D + 1) r_k / Σ r²
template <typename Scalar>
void WeightTerms<Scalar>::addGradientTo(NetworkOf<Scalar>& gradient) const {
    const Terms factors = penalty_.factors(network_.columns);
    const Index units = network_.units;
    const Eigen::ArrayX<Scalar> g =
        loads_ * static_cast<Scalar>(factors.t2 * 2 * weights_ * inputs_ / loads_.square().sum());
    Eigen::ArrayX<Scalar> decay = Eigen::ArrayX<Scalar>::Zero(units);
    for (Index k = 0; k < g.size(); ++k) {
        decay += g(k) * (soft_.col(k) - floor_);
    }
    decay = inverse_.square() * (static_cast<Scalar>(factors.t1 * 2 * inputs_) - inverse_ * decay);
    for (Index k = 0; k < g.size(); ++k) {
        gradient.out().col(k).head(units) +=
            network_.out().col(k).head(units) * (decay + g(k) * inverse_ / soft_.col(k));
    }
}

template <typename Scalar>
void Batch<Scalar>::load(const Cells& cells, std::span<const int> rows) {
    rows_ = std::ssize(rows);
    const Index columns = cells.columns();
    if (cell_.cols() != columns + 1) {
        cell_.setOnes(batchRows, columns + 1);
    }
    for (Index i = 0; i < rows_; ++i) {
        cell_.row(i).head(columns) = cells.values.col(rows[i]).template cast<Scalar>();
    }
    if (cells.hasGaps) {
        seen_ = (!cell_.leftCols(columns).isNaN()).template cast<Scalar>();
        cell_ = cell_.isNaN().select(0, cell_);
    }
}

template <typename Scalar>
void Batch<Scalar>::forward(const NetworkOf<Scalar>& network, const Cells& cells, std::span<const int> rows) {
    load(cells, rows);
    input_.resize(batchRows, network.units);
    code_.resize(batchRows, network.units + 1);
    output_.resize(batchRows, network.columns);
    setProduct(input_, cell_, network.in());
    code_.leftCols(network.units) = (1 + (-input_).min(60).exp()).inverse();
    code_.col(network.units).setOnes();
    setProduct(output_, code_, network.out());
    miss_ = output_ - cell_.leftCols(network.columns);
    if (cells.hasGaps) {
        miss_ *= seen_;
    }
}

template <typename Scalar>
Eigen::ArrayXd Batch<Scalar>::codeTerms(const Floors& floors) const {
    using Lane = Eigen::Array<Scalar, batchRows, 1>;
    // Eight rows share a logarithm, which is the slow part. Their product cannot underflow above the floors.
    const auto sumOfLogs = [this](Lane values) {
        values.tail(batchRows - rows_) = 1;
        return static_cast<double>(
            Eigen::Array<Scalar, 8, batchRows / 8>::Map(values.data()).rowwise().prod().eval().log().sum());
    };
    const auto columns = static_cast<double>(output_.cols());
    return Eigen::ArrayXd::NullaryExpr(input_.cols(), [&](Index unit) {
        const auto h = code_.col(unit);
        return columns * sumOfLogs(h.square() + squared<Scalar>(floors.code)) +
               (columns + 1) * sumOfLogs((h * (1 - h)).square() + squared<Scalar>(floors.slope));
    });
}

// ∂T1/∂h = 2 D h / (h² + floor²) + 2 (D + 1) f (1 − 2h) / (f² + floor²),   and ∂h/∂input = f
template <typename Scalar>
void Batch<Scalar>::backward(const NetworkOf<Scalar>& network, const Penalty& penalty,
                             NetworkOf<Scalar>& gradient) {
    const double t1 = penalty.factors(network.columns).t1;
    const auto onCode = static_cast<Scalar>(t1 * static_cast<double>(network.columns));
    const auto onSlope = static_cast<Scalar>(t1 * static_cast<double>(network.columns + 1));
    const auto h = code_.leftCols(network.units);
    const auto f = h * (1 - h);
    blame_.resize(batchRows, network.units);
    setProduct(blame_, miss_, network.out().topRows(network.units).transpose());
    blame_ = f * (blame_ + onCode * h / (h.square() + squared<Scalar>(penalty.floors.code)) +
                  onSlope * f * (1 - 2 * h) / (f.square() + squared<Scalar>(penalty.floors.slope)));
    gradient.values.setZero();
    addRowSums(gradient.in(), cell_, blame_);
    addRowSums(gradient.out(), code_, miss_);
    gradient.values *= Scalar{2} / batchRows;
    WeightTerms(network, penalty).addGradientTo(gradient);
}

template class WeightTerms<float>;
template class WeightTerms<double>;
template class Batch<float>;
template class Batch<double>;

} // namespace prunescope::lococode
