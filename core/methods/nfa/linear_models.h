#pragma once

#include "core/base/index.h"
#include "core/base/linear_algebra.h"
#include "core/base/random.h"
#include "core/methods/nfa/observations.h"

#include <functional>
#include <stop_token>
#include <vector>

// The linear models that NFA starts from, and is measured against.
namespace prunescope::nfa {

/// Calls work(firstRow, cells) on a few hundred rows at a time, with gaps as 0.
void forEachSlice(const Observations& data, const std::stop_token& stop,
                  const std::function<void(Index, const Eigen::MatrixXd&)>& work);

/// At least the leading `count` eigenvectors of XᵀX, if it has that many, with gaps as 0.
EigenSystem principalComponents(const Observations& data, Index count, Random& random,
                                const std::stop_token& stop);

/// How many of the leading variances, which are of principal components, stand out of chance. `total` is that
/// of all the table's columns.
Index countAboveChance(const Eigen::ArrayXd& variances, double total, const Observations& data);

/// x ~ N(W s + mean, 1 / precision), with s ~ N(0, 1).
struct FactorModel {
    Eigen::MatrixXd loadings; ///< W, a row per column
    Eigen::VectorXd mean;
    Eigen::VectorXd precision;

    /// The posterior mean of s for each row, from the cells that are not NaN. Given sums, it adds the
    /// posterior covariances to that of each column that the row has.
    Eigen::MatrixXd scoresOf(const Eigen::MatrixXd& rows,
                             std::vector<Eigen::MatrixXd>* covarianceSums = nullptr) const;
    Eigen::MatrixXd cellsAt(const Eigen::MatrixXd& scores) const {
        return (scores * loadings.transpose()).rowwise() + mean.transpose();
    }
};

/// PCA, as the factor model with next to no noise. The components are columns of length 1.
FactorModel projectionOn(const Eigen::MatrixXd& components);

/// Factor analysis, by expectation maximisation.
FactorModel fitFactors(const Observations& data, Index factors, const std::stop_token& stop);
/// With a factor for each principal component that stands out of chance.
FactorModel fitFactors(const Observations& data, const std::stop_token& stop);

} // namespace prunescope::nfa
