#pragma once

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/hidden_layer.h"
#include "core/methods/nfa/priors.h"

#include <numbers>

namespace prunescope::nfa {

/// −E ln p(s) of the sources that are awake. The prior is s_i ~ N(0, exp(2 v_s)) or, to separate them, a
/// mixture of Gaussians on each z_i of z = R s. The posterior stays factorised in s, whose axes it prefers.
template <typename Scalar>
class SourcePrior {
public:
    explicit SourcePrior(PosteriorView q) : q_(q), sources_(q.mean(Group::s).cols()) {
        if (q.layout().hasMixture()) {
            rotation_ = q.mean(Group::R).cast<Scalar>();
            squared_ = rotation_.square();
            centre_ = q.mean(Group::m_z).cast<Scalar>();
            precision_ = (-2 * q.mean(Group::v_z)).exp().cast<Scalar>();
            logPeak_ = (mixtureWeights(q).log() - q.mean(Group::v_z) - std::log(2 * std::numbers::pi) / 2)
                           .cast<Scalar>();
        } else {
            precision_ = expectedPrecision(q, Group::v_s)(q.layout().sources().awake).cast<Scalar>();
        }
    }

    /// The columns of the `sums` that addBlock adds to; it has a row per source.
    Index sumColumns() const { return q_.layout().hasMixture() ? rotationAt + 2 * sources_ : 1; }

    /// Adds to the derivatives by s̄ and s̃, and adds the block's rows to `sums`.
    void addBlock(const HiddenLayer<Scalar>& hidden, Block<Scalar>& dMean, Block<Scalar>& dVariance,
                  Eigen::ArrayXX<Scalar>& sums) const {
        if (q_.layout().hasMixture()) {
            addMixtureBlock(hidden, dMean, dVariance, sums);
            return;
        }
        for (Index i = 0; i < sources_; ++i) {
            dMean.col(i) += precision_(i) * hidden.sourceMean.col(i);
            dVariance.col(i) += precision_(i) / 2;
            sums(i) += hidden.sourceMoment.col(i).sum();
        }
    }

    /// The cost, from the sums over all rows, with its derivatives by the prior's own parameters.
    double finish(const Eigen::ArrayXXd& sums, GradientView gradient) const {
        if (q_.layout().hasMixture()) {
            return finishMixture(sums, gradient);
        }
        Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(q_.shape().sources);
        Eigen::ArrayXd counts = squares;
        squares(q_.layout().sources().awake) = sums.col(0);
        counts(q_.layout().sources().awake) = static_cast<double>(q_.shape().rows);
        return gaussianNodes(q_, Group::v_s, squares, counts, gradient);
    }

private:
    // The mixture's sums: the cost; each component's share of the rows, and that times z̄ − m and E(z − m)²;
    // and the derivatives by R and R².
    static constexpr Index sharesAt = 1;
    static constexpr Index offsetsAt = sharesAt + mixtureComponents;
    static constexpr Index squaresAt = offsetsAt + mixtureComponents;
    static constexpr Index rotationAt = squaresAt + mixtureComponents;

    /// Each z adds −ln Σ_c w_c exp(E ln N(z; m_c, exp(2 v_c))), with z̄ = R s̄ and z̃ = R² s̃.
    void addMixtureBlock(const HiddenLayer<Scalar>& hidden, Block<Scalar>& dMean, Block<Scalar>& dVariance,
                         Eigen::ArrayXX<Scalar>& sums) const {
        using PerComponent = Eigen::Array<Scalar, blockRows, mixtureComponents>;
        const auto sourceMean = hidden.sourceMean.leftCols(sources_);
        const auto present = hidden.sourceMean.col(sources_);
        Block<Scalar> z(blockRows, sources_); // z̄ and z̃, and then the derivatives by them
        Block<Scalar> zVariance(blockRows, sources_);
        setProduct(z, sourceMean, rotation_.transpose());
        setProduct(zVariance, hidden.sourceVariance, squared_.transpose());
        for (Index i = 0; i < sources_; ++i) {
            PerComponent offset;
            PerComponent square;
            PerComponent share;
            for (int c = 0; c < mixtureComponents; ++c) {
                offset.col(c) = z.col(i) - centre_(i, c);
                square.col(c) = offset.col(c).square() + zVariance.col(i);
                share.col(c) = logPeak_(i, c) - precision_(i, c) / 2 * square.col(c);
            }
            const Lane<Scalar> largest = share.rowwise().maxCoeff();
            share = (share.colwise() - largest).exp();
            const Lane<Scalar> total = share.rowwise().sum();
            sums(i, 0) -= (present * (largest + total.log())).sum();
            z.col(i).setZero();
            zVariance.col(i).setZero();
            for (int c = 0; c < mixtureComponents; ++c) {
                share.col(c) *= present / total;
                sums(i, sharesAt + c) += share.col(c).sum();
                sums(i, offsetsAt + c) += (share.col(c) * offset.col(c)).sum();
                sums(i, squaresAt + c) += (share.col(c) * square.col(c)).sum();
                z.col(i) += precision_(i, c) * share.col(c) * offset.col(c);
                zVariance.col(i) += precision_(i, c) / 2 * share.col(c);
            }
        }
        addProduct(dMean, z, rotation_);
        addProduct(dVariance, zVariance, squared_);
        addRowSums(sums.middleCols(rotationAt, sources_), z, sourceMean);
        addRowSums(sums.rightCols(sources_), zVariance, hidden.sourceVariance);
    }

    /// The change of variables adds −T ln|det R|. The priors are m ~ N(0, 1), v ~ N(−1, 1) and logit ~ N(0,
    /// 1).
    double finishMixture(const Eigen::ArrayXXd& sums, GradientView gradient) const {
        const auto rows = static_cast<double>(q_.shape().rows);
        const auto rotation = q_.mean(Group::R);
        const auto centre = q_.mean(Group::m_z);
        const auto logSd = q_.mean(Group::v_z);
        const auto logit = q_.mean(Group::logit_z);
        const Eigen::ArrayXXd precision = (-2 * logSd).exp();
        const auto shares = sums.middleCols(sharesAt, mixtureComponents);
        const auto [inverse, logDeterminant] = invert(rotation.matrix());

        gradient.mean(Group::R) = sums.middleCols(rotationAt, sources_) +
                                  2 * rotation * sums.rightCols(sources_) -
                                  rows * inverse.transpose().array();
        gradient.mean(Group::m_z) = centre - precision * sums.middleCols(offsetsAt, mixtureComponents);
        gradient.mean(Group::v_z) =
            logSd + 1 + shares - precision * sums.middleCols(squaresAt, mixtureComponents);
        gradient.mean(Group::logit_z) = logit + rows * mixtureWeights(q_) - shares;
        return sums.col(0).sum() - rows * logDeterminant +
               (centre.square() + (logSd + 1).square() + logit.square()).sum() / 2;
    }

    PosteriorView q_;
    Index sources_;
    Eigen::ArrayXX<Scalar> precision_; ///< of each source, or of each of its components
    Eigen::ArrayXX<Scalar> rotation_, squared_, centre_, logPeak_;
};

} // namespace prunescope::nfa
