#include "core/methods/nfa/linear_models.h"

#include "core/base/cancel.h"

#include <algorithm>
#include <cmath>

namespace prunescope::nfa {

void forEachSlice(const Observations& data, const std::stop_token& stop,
                  const std::function<void(Index, const Eigen::MatrixXd&)>& work) {
    constexpr Index sliceRows = 256;
    Eigen::MatrixXd cells;
    for (Index first = 0; first < data.values.rows(); first += sliceRows) {
        throwIfCancelled(stop);
        cells = data.withGapsAsZero().middleRows(first, std::min(sliceRows, data.values.rows() - first));
        work(first, cells);
    }
}

// Subspace iteration, which is linear in both T and D. With no more columns than directions it is exact.
EigenSystem principalComponents(const Observations& data, Index count, Random& random,
                                const std::stop_token& stop) {
    const Index columns = data.values.cols();
    const Index directions = std::min(columns, count + 10);
    const int rounds = directions == columns ? 1 : 6;
    Eigen::MatrixXd basis;
    auto image = random.gaussians<Eigen::MatrixXd>(columns, directions); // XᵀX × basis
    for (int round = 0; round < rounds; ++round) {
        basis = orthonormalised(image);
        image.setZero();
        forEachSlice(data, stop, [&](Index, const Eigen::MatrixXd& cells) {
            image.noalias() += cells.transpose() * (cells * basis);
        });
    }
    const auto [variances, axes] = symmetricEigen(basis.transpose() * image);
    return {variances, basis * axes};
}

// Chance gives (1 + √(D / T))² times the mean of what the earlier components leave: Marchenko and Pastur's
// edge.
Index countAboveChance(const Eigen::ArrayXd& variances, double total, const Observations& data) {
    Index count = 0;
    for (; count < variances.size(); total -= variances(count++)) {
        const auto left = static_cast<double>(data.values.cols() - count);
        if (variances(count) <=
            std::pow(1 + std::sqrt(left / static_cast<double>(data.values.rows())), 2) * total / left) {
            break;
        }
    }
    return count;
}

// A row's s has the precision I + Wᵀ τ W, over the columns that it has.
Eigen::MatrixXd FactorModel::scoresOf(const Eigen::MatrixXd& rows,
                                      std::vector<Eigen::MatrixXd>* covarianceSums) const {
    const Eigen::MatrixXd identity = Eigen::MatrixXd::Identity(loadings.cols(), loadings.cols());
    const Eigen::MatrixXd weighted = precision.asDiagonal() * loadings;
    const Eigen::MatrixXd whole = identity + loadings.transpose() * weighted;
    const Eigen::MatrixXd usual = solveSymmetric(whole, identity);
    const Eigen::MatrixXd centred = rows.array().isNaN().select(0, rows.rowwise() - mean.transpose());
    Eigen::MatrixXd scores = centred * weighted;
    Eigen::MatrixXd total = Eigen::MatrixXd::Zero(whole.rows(), whole.cols());
    std::vector<Index> gaps;
    for (Index row = 0; row < rows.rows(); ++row) {
        gaps.clear();
        for (Index k = 0; k < rows.cols(); ++k) {
            if (std::isnan(rows(row, k))) {
                gaps.push_back(k);
            }
        }
        const Eigen::MatrixXd lost = Eigen::MatrixXd(loadings(gaps, Eigen::all)).transpose() *
                                     Eigen::MatrixXd(weighted(gaps, Eigen::all));
        const Eigen::MatrixXd covariance = gaps.empty() ? usual : solveSymmetric(whole - lost, identity);
        scores.row(row) *= covariance;
        total += covariance;
        for (std::size_t i = 0; covarianceSums != nullptr && i < gaps.size(); ++i) {
            (*covarianceSums)[gaps[i]] -= covariance;
        }
    }
    for (Index k = 0; covarianceSums != nullptr && k < rows.cols(); ++k) {
        (*covarianceSums)[k] += total;
    }
    return scores;
}

FactorModel projectionOn(const Eigen::MatrixXd& components) {
    // A little noise keeps a row with more gaps than it can afford from flying off.
    return {100 * components, Eigen::VectorXd::Zero(components.rows()),
            Eigen::VectorXd::Ones(components.rows())};
}

FactorModel fitFactors(const Observations& data, const std::stop_token& stop) {
    const auto countIn = [&stop](const Observations& table) {
        constexpr Index mostFactors = 30;
        Random random(0, Random::Stream::Training);
        const Index most = std::min({mostFactors, table.values.cols() - 1, table.values.rows() - 1});
        const Eigen::ArrayXd sums = principalComponents(table, most, random, stop).values.head(most);
        return countAboveChance(sums, table.withGapsAsZero().square().sum(), table);
    };
    const FactorModel first = fitFactors(data, countIn(data), stop);

    // Gaps taken for zeros are uneven noise, which can pass for a factor. So count again with them filled.
    const Eigen::ArrayXXd guesses = first.cellsAt(first.scoresOf(data.values));
    const Index count = countIn({data.values.isNaN().select(guesses, data.values), Eigen::ArrayXd()});
    return count < first.loadings.cols() ? fitFactors(data, count, stop) : first;
}

FactorModel fitFactors(const Observations& data, Index factors, const std::stop_token& stop) {
    constexpr int mostRounds = 100;
    const Index columns = data.values.cols();
    const auto rows = static_cast<double>(data.values.rows());
    Random random(0, Random::Stream::Training);
    const auto [variances, components] = principalComponents(data, factors, random, stop);
    factors = std::min(factors, components.cols());
    FactorModel model{components.leftCols(factors) *
                          (variances.head(factors).cwiseMax(0) / rows).cwiseSqrt().asDiagonal(),
                      Eigen::VectorXd::Zero(columns), Eigen::VectorXd::Constant(columns, 4)};
    const Eigen::MatrixXd cells = data.values;
    for (int round = 0; round < mostRounds; ++round) {
        throwIfCancelled(stop);
        std::vector<Eigen::MatrixXd> covariances(columns, Eigen::MatrixXd::Zero(factors, factors));
        Eigen::MatrixXd scores = Eigen::MatrixXd::Ones(cells.rows(), factors + 1);
        scores.leftCols(factors) = model.scoresOf(cells, &covariances);
        const Eigen::VectorXd before = model.precision;
        for (Index k = 0; k < columns;
             ++k) { // each column is a regression on [s 1], over the rows that have it
            const Eigen::VectorXd column = data.withGapsAsZero().col(k);
            const Eigen::MatrixXd seen =
                (!data.values.col(k).isNaN()).cast<double>().matrix().asDiagonal() * scores;
            Eigen::MatrixXd moments = seen.transpose() * seen;
            moments.topLeftCorner(factors, factors) += covariances[k];
            const Eigen::VectorXd cross = seen.transpose() * column;
            const Eigen::VectorXd weights = solveSymmetric(moments, cross);
            model.loadings.row(k) = weights.head(factors);
            model.mean(k) = weights(factors);
            model.precision(k) = 1 / std::max(1e-6, (column.squaredNorm() - weights.dot(cross)) /
                                                        std::max(1.0, data.counts(k)));
        }
        if ((model.precision.array() / before.array()).log().abs().maxCoeff() < 1e-3) {
            break;
        }
    }
    return model;
}

} // namespace prunescope::nfa
