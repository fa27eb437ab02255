#pragma once

#include "core/methods/lococode/network.h"

#include <span>

namespace prunescope::lococode {

inline constexpr int batchRows = 64;

/// The numbers that the network reproduces.
struct Cells {
    Eigen::ArrayXXf values; ///< a column for each row of the table, with NaN in a gap
    Eigen::ArrayXd seen =
        (!values.isNaN()).cast<double>().rowwise().mean(); ///< the share of each column that is no gap
    bool hasGaps = seen.minCoeff() < 1;

    Index rows() const { return values.cols(); }
    Index columns() const { return values.rows(); }
};

/// What keeps the penalty's logarithms and quotients finite. With all at 0 it is the published penalty.
struct Floors {
    double code = 0.05;   ///< under h
    double slope = 1;     ///< under f = h (1 − h)
    double strength = 1;  ///< e, under ‖W_i‖
    double weight = 0.01; ///< under |w|
};

struct Terms {
    double error = 0; ///< |y − x|² over a row's observed cells, averaged over the rows
    double t1 = 0;
    double t2 = 0;
};

/// loss = error + λ / (2D + 1) × (t1 T1 + t2 (5 / H) T2)
struct Penalty {
    double strength = 0; ///< λ
    double t1 = 1;
    double t2 = 1;
    Index units = 0; ///< H, which stays as it was if units are added, so that losses can be compared
    Floors floors{};

    /// What each term is multiplied by.
    Terms factors(Index columns) const;
};

/// T2, and the part of T1 that depends on W alone.
template <typename Scalar>
class WeightTerms {
public:
    /// Both must outlive it.
    WeightTerms(const NetworkOf<Scalar>& network, const Penalty& penalty);

    Terms values() const;
    /// What they would lose if the unit's weights were 0.
    Terms fallWithout(Index unit) const;
    /// Of their share of the loss.
    void addGradientTo(NetworkOf<Scalar>& gradient) const;

private:
    const NetworkOf<Scalar>& network_;
    const Penalty& penalty_;
    Scalar floor_;
    double inputs_;                 ///< D + 1
    double weights_;                ///< N
    Eigen::ArrayX<Scalar> inverse_; ///< 1 / n_i, where n_i² = ‖W_i‖² + e²
    Eigen::ArrayXX<Scalar> soft_;   ///< √(w² + floor²), which less the floor stands for |w|
    Eigen::ArrayX<Scalar> loads_;   ///< r_k
};

/// Up to batchRows rows on their way through a network. Float trains, and double can be checked against
/// finite differences.
template <typename Scalar>
class Batch {
public:
    using Block = Eigen::Array<Scalar, batchRows, Eigen::Dynamic>;

    /// A gap enters at 0, its column's mean, and is left out of the error.
    void forward(const NetworkOf<Scalar>& network, const Cells& cells, std::span<const int> rows);

    /// Each has a row for each row that went in.
    auto inputs() const { return input_.topRows(rows_); }
    auto codes() const { return code_.topLeftCorner(rows_, input_.cols()); }
    auto outputs() const { return output_.topRows(rows_); }
    auto misses() const { return miss_.topRows(rows_); }

    /// Each unit's part of T1 that depends on its code, summed over the rows.
    Eigen::ArrayXd codeTerms(const Floors& floors) const;

    /// Overwrites `gradient` with that of the loss on a full batch.
    void backward(const NetworkOf<Scalar>& network, const Penalty& penalty, NetworkOf<Scalar>& gradient);

private:
    void load(const Cells& cells, std::span<const int> rows);

    Index rows_ = 0;
    Block cell_; ///< [x 1]
    Block seen_;
    Block input_;
    Block code_; ///< [h 1]
    Block output_;
    Block miss_;
    Block blame_; ///< the loss's derivative by each unit's input
};

extern template class WeightTerms<float>;
extern template class WeightTerms<double>;
extern template class Batch<float>;
extern template class Batch<double>;

} // namespace prunescope::lococode
