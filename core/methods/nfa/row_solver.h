#pragma once

#include "core/base/bump.h"
#include "core/base/index.h"
#include "core/base/plain_network.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <numbers>
#include <vector>

namespace prunescope::nfa {

/// A source's prior near one value, as the Gaussian that its components blend into there.
struct LocalPrior {
    double cost = 0; ///< −2 ln p, less a constant
    double precision = 0;
    double pull = 0;   ///< −∂ ln p / ∂s
    double square = 0; ///< the distance from the components, in their standard deviations, squared

    LocalPrior(const std::vector<Bump>& bumps, double value) {
        const auto costOf = [value](const Bump& bump) {
            return std::pow((value - bump.centre) / bump.sd, 2) - 2 * std::log(bump.weight / bump.sd);
        };
        const double least = costOf(std::ranges::min(bumps, {}, costOf));
        double total = 0;
        for (const Bump& bump : bumps) {
            const double share = std::exp((least - costOf(bump)) / 2);
            const double weight = share / (bump.sd * bump.sd);
            total += share;
            precision += weight;
            pull += weight * (value - bump.centre);
            square += weight * std::pow(value - bump.centre, 2);
        }
        cost = least - 2 * std::log(total);
        precision /= total;
        pull /= total;
        square /= total;
    }
};

/// Finds a row's most probable sources, by Gauss–Newton steps on  Σ_k τ_k (x_k − f_k(s))² − 2 ln p(s).
class RowSolver {
public:
    RowSolver(const PlainNetwork& network, const std::vector<std::vector<Bump>>& priors)
        : network_(network), priors_(priors) {}

    /// `precision` is 0 in a gap.
    void solve(const Eigen::VectorXd& cells, const Eigen::VectorXd& precision, const Eigen::VectorXd& start) {
        moveTo(start, cells, precision);
        for (int step = 0; step < 100; ++step) {
            linearise(precision);
            const Eigen::VectorXd from = sources;
            const double before = cost_;
            const Eigen::VectorXd direction = curvature_.solve(slope_);
            for (int halving = 0; halving < 20 && cost_ >= before; ++halving) {
                moveTo(from + std::ldexp(1.0, -halving) * direction, cells, precision);
            }
            if (before - cost_ < 1e-4) {
                break;
            }
        }
    }

    /// As the factorised posterior of training has them: each with the others held.
    Eigen::VectorXd sds() const { return stiffness_.cwiseSqrt().cwiseInverse(); }

    /// f(s)
    const Eigen::RowVectorXd& outputs() const { return outputs_; }

    // The rest take the posterior as Gaussian about this optimum, with the curvature H as its precision.

    /// τ_k J_k H⁻¹ J_kᵀ: the share of each cell's own noise that the sources take up, and so hide from its
    /// residual.
    Eigen::ArrayXd leverages(const Eigen::VectorXd& precision) const {
        return precision.array() *
               curvature_.solve(jacobian_).cwiseProduct(jacobian_).colwise().sum().transpose().array();
    }

    /// The variance that each output has from the sources. The slopes are taken across ±√3 sd, since the
    /// units level off within the spread of a row that has few cells.
    Eigen::ArrayXd outputVariances() const {
        const Eigen::MatrixXd steps = curvature_.matrixL().solve(
            std::numbers::sqrt3 * Eigen::MatrixXd::Identity(sources.size(), sources.size()));
        const Eigen::MatrixXd rises = network_.hidden(steps.rowwise() + sources.transpose()) -
                                      network_.hidden((-steps).rowwise() + sources.transpose());
        return (rises * network_.out).colwise().squaredNorm().transpose() / 12;
    }

    /// −2 ln of the probability about this optimum, less a constant.
    double costOfBasin() const { return cost_ + 2 * curvature_.matrixLLT().diagonal().array().log().sum(); }

    /// In standard deviations.
    double squaredDistanceTo(const Eigen::VectorXd& place) const {
        return (curvature_.matrixU() * (place - sources)).squaredNorm();
    }

    Eigen::VectorXd sources;
    double priorSquare = 0;

private:
    void moveTo(const Eigen::VectorXd& place, const Eigen::VectorXd& cells,
                const Eigen::VectorXd& precision) {
        sources = place;
        hidden_ = network_.hidden(place.transpose());
        outputs_ = network_.outputs(hidden_);
        residual_ = cells - outputs_.transpose();
        cost_ = precision.dot(residual_.cwiseAbs2());
        priorSquare = 0;
        local_.clear();
        for (Index i = 0; i < place.size(); ++i) {
            cost_ += local_.emplace_back(priors_[i], place(i)).cost;
            priorSquare += local_.back().square;
        }
    }

    void linearise(const Eigen::VectorXd& precision) {
        jacobian_.noalias() =
            network_.in * (1 - hidden_.array().square()).matrix().asDiagonal() * network_.out;
        Eigen::MatrixXd curvature = jacobian_ * precision.asDiagonal() * jacobian_.transpose();
        slope_.noalias() = jacobian_ * precision.cwiseProduct(residual_);
        for (Index i = 0; i < sources.size(); ++i) {
            curvature(i, i) += local_[i].precision;
            slope_(i) -= local_[i].pull;
        }
        stiffness_ = curvature.diagonal();
        curvature_.compute(curvature);
    }

    const PlainNetwork& network_;
    const std::vector<std::vector<Bump>>& priors_;
    std::vector<LocalPrior> local_;
    Eigen::RowVectorXd hidden_, outputs_;
    Eigen::VectorXd residual_, slope_, stiffness_;
    Eigen::MatrixXd jacobian_; ///< a row for each source
    Eigen::LLT<Eigen::MatrixXd> curvature_;
    double cost_ = 0;
};

} // namespace prunescope::nfa
