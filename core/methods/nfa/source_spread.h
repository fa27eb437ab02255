#pragma once

#include "core/methods/nfa/hidden_layer.h"

namespace prunescope::nfa {

/// The misfit that the sources' uncertainty causes: ½ Σ_k τ_k Σ_i J_ki² s̃_i in each row, with
/// J_ki = Σ_j B̄_kj g_j Ā_ji. It is the dearest term of the cost, and there are two ways to multiply it out.
///  - By columns: J_i = g W_i, with W_i = diag(Ā_i) B̄ᵀ. That takes 3 S H D products a row.
///  - By units: Σ_k τ_k J_ki² = g N_i gᵀ, with N_i = Ā_i Ā_iᵀ ∘ B̄ᵀ diag(τ) B̄. That takes 2 S H², but needs
///  every row
///    to have the same columns.
template <typename Scalar>
class SourceSpread {
public:
    using Array = Eigen::ArrayXX<Scalar>;

    SourceSpread(const AwakeNetwork& network, Eigen::ArrayXd noisePrecision, bool hasGaps)
        : in_(network.inMean.topRows(network.sources()).transpose()),
          out_(network.outMean.topRows(network.units()).transpose()), precision_(std::move(noisePrecision)),
          byUnits_(!hasGaps && 2 * in_.rows() < 3 * out_.rows()), width_(byUnits_ ? in_.rows() : out_.rows()),
          weights_(in_.rows(), width_ * in_.cols()) {
        if (byUnits_) {
            coupling_ = out_.transpose() * precision_.matrix().asDiagonal() * out_;
        }
        for (Index i = 0; i < in_.cols(); ++i) {
            const auto scale = in_.col(i).asDiagonal();
            auto weights = weights_.middleCols(i * width_, width_).matrix();
            if (byUnits_) {
                weights = (scale * coupling_ * scale).template cast<Scalar>();
            } else {
                weights = (scale * out_.transpose()).template cast<Scalar>();
            }
        }
    }

    /// The columns of the `sums` that addBlock adds to; it has a row per unit.
    Index sumColumns() const { return weights_.cols(); }

    /// Sets the derivatives by g and s̃, and adds the block's rows to `sums` and `squares`.
    void addBlock(const HiddenLayer<Scalar>& hidden, const auto& seen, Block<Scalar>& work,
                  Block<Scalar>& dSlope, Block<Scalar>& dSourceVariance, Array& sums, Array& squares) const {
        work.resize(blockRows, width_);
        dSlope.setZero();
        for (Index i = 0; i < in_.cols(); ++i) {
            const auto weights = weights_.middleCols(i * width_, width_);
            const auto variance = hidden.sourceVariance.col(i);
            Lane<Scalar> stiffness = Lane<Scalar>::Zero(); // Σ_k τ_k J_ki²
            setProduct(work, hidden.slope, weights);
            if (byUnits_) {
                for (Index j = 0; j < width_; ++j) {
                    stiffness += work.col(j) * hidden.slope.col(j);
                    dSlope.col(j) += work.col(j) * variance;
                    work.col(j) = hidden.slope.col(j) * variance;
                }
            } else {
                for (Index k = 0; k < width_; ++k) {
                    const auto tau = static_cast<Scalar>(precision_(k));
                    const Lane<Scalar> jacobian = work.col(k) * seen.col(k % seen.cols());
                    stiffness += tau * jacobian.square();
                    squares(k) += (jacobian.square() * variance).sum();
                    work.col(k) = tau * jacobian * variance;
                }
                addProduct(dSlope, work, weights.transpose());
            }
            addRowSums(sums.middleCols(i * width_, width_), hidden.slope, work);
            dSourceVariance.col(i) = stiffness / 2;
        }
    }

    /// From the sums over all rows: completes each column's Σ J² s̃ in `squares`, and adds to the gradient.
    void finish(const Eigen::ArrayXXd& sums, Eigen::ArrayXd& squares, Eigen::ArrayXXd& dIn,
                Eigen::ArrayXXd& dOut) const {
        const Index units = in_.rows();
        Eigen::MatrixXd covariance = Eigen::MatrixXd::Zero(units, units); // of the outputs, summed over rows
        for (Index i = 0; i < in_.cols(); ++i) {
            const auto part = sums.middleCols(i * width_, width_);
            const auto scale = in_.col(i).asDiagonal();
            if (byUnits_) { // part = gᵀ diag(s̃_i) g
                covariance += scale * part.matrix() * scale;
                dIn.row(i).matrix() += in_.col(i).transpose() * part.matrix().cwiseProduct(coupling_);
            } else { // part = ∂cost/∂W_i
                dIn.row(i) += (part.transpose() * out_.array()).colwise().sum();
                dOut.topRows(units).matrix() += scale * part.matrix();
            }
        }
        if (byUnits_) {
            const Eigen::ArrayXXd spread = out_ * covariance;
            squares += (spread * out_.array()).rowwise().sum();
            dOut.topRows(units) += (spread.colwise() * precision_).transpose();
        }
    }

private:
    Eigen::MatrixXd in_;       ///< Ā
    Eigen::MatrixXd out_;      ///< B̄
    Eigen::ArrayXd precision_; ///< τ
    bool byUnits_;
    Index width_;
    Array weights_;            ///< each source's W_i or N_i, side by side
    Eigen::MatrixXd coupling_; ///< B̄ᵀ diag(τ) B̄
};

} // namespace prunescope::nfa
