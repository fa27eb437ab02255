#include "core/analyse/holdout.h"

#include "core/base/cancel.h"
#include "core/methods/nfa/linear_models.h"
#include "core/methods/nfa/observations_of.h"
#include "core/run/run.h"

#include <cmath>

namespace prunescope {
namespace {

/// Each row's factors, from the cells that the model saw.
Eigen::MatrixXd scoresOf(const nfa::FactorModel& linear, const Dataset& data, const std::stop_token& stop) {
    constexpr Index sliceRows = 256;
    Eigen::MatrixXd scores(data.rows, linear.loadings.cols());
    for (Index first = 0; first < data.rows; first += sliceRows) {
        throwIfCancelled(stop);
        const Index count = std::min(sliceRows, data.rows - first);
        scores.middleRows(first, count) = linear.scoresOf(cellsOf(data).middleRows(first, count));
    }
    return scores;
}

} // namespace

std::optional<HoldoutScore> holdoutScoreOf(const Run& run, const std::stop_token& stop) {
    const Dataset& data = run.data();
    if (data.heldOut.empty()) {
        return std::nullopt;
    }
    const GapFilling filling = run.heldOutFilling(stop);
    const nfa::FactorModel linear = nfa::fitFactors(sampleForLinearModel(data), stop);
    const Eigen::MatrixXd scores = scoresOf(linear, data, stop);

    HoldoutScore score{.factors = linear.loadings.cols()};
    for (Index k = 0; const Column* column : run.table().withRole(Role::Used)) {
        std::vector<double> truth = column->numbers;
        std::ranges::transform(truth, truth.begin(),
                               [&](double number) { return data.columns[k].standardised(number); });
        const double sd =
            std::max(1e-12, statisticsOf(truth).sd); // under a common scale, a column can vanish
        for (; score.cells < std::ssize(data.heldOut) && data.heldOut[score.cells] / data.rows == k;
             ++score.cells) {
            const Index row = data.heldOut[score.cells] % data.rows;
            const double guess = linear.loadings.row(k).dot(scores.row(row)) + linear.mean(k);
            score.error += std::pow((filling.mean[score.cells] - truth[row]) / sd, 2);
            score.linearError += std::pow((guess - truth[row]) / sd, 2);
        }
        ++k;
    }
    score.error = std::sqrt(score.error / static_cast<double>(score.cells));
    score.linearError = std::sqrt(score.linearError / static_cast<double>(score.cells));
    return score;
}

} // namespace prunescope
