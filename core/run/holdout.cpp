#include "core/run/holdout.h"

#include "core/base/cancel.h"
#include "core/methods/nfa/linear_models.h"
#include "core/methods/nfa/observations_of.h"

#include <cmath>
#include <limits>

namespace prunescope {

Holdout::Holdout(Dataset& data, double share) {
    constexpr Index fewestKept = 3;
    Random random(0, Random::Stream::Holdout);
    for (Index first = 0; share > 0 && first < std::ssize(data.values); first += data.rows) {
        Statistics column =
            statisticsOf({data.values.begin() + first, data.values.begin() + first + data.rows});
        sds_.push_back(std::max(1e-12, column.sd)); // under a common scale, a column can vanish
        for (Index place = first; place < first + data.rows; ++place) {
            if (random.uniform() < share && !std::isnan(data.values[place]) && column.count-- > fewestKept) {
                places_.push_back(place);
                values_.push_back(
                    std::exchange(data.values[place], std::numeric_limits<double>::quiet_NaN()));
            }
        }
    }
}

void Holdout::forEachGap(const Dataset& data, const auto& visit) const {
    std::size_t gap = 0;
    std::size_t hidden = 0;
    for (Index place = 0; place < std::ssize(data.values); ++place) {
        if (std::isnan(data.values[place])) {
            const bool isHidden = hidden < places_.size() && places_[hidden] == place;
            visit(gap++, isHidden ? std::optional(hidden++) : std::nullopt);
        }
    }
}

GapFilling Holdout::ofRealGaps(const Dataset& data, const GapFilling& filling) const {
    GapFilling real;
    forEachGap(data, [&](std::size_t gap, std::optional<std::size_t> hidden) {
        if (!hidden) {
            real.mean.push_back(filling.mean[gap]);
            real.variance.push_back(filling.variance[gap]);
        }
    });
    return real;
}

std::optional<HoldoutScore> Holdout::score(const Dataset& data, const GapFilling& filling, Index sources,
                                           const std::stop_token& stop) const {
    if (places_.empty()) {
        return std::nullopt;
    }
    const nfa::FactorModel linear = nfa::fitFactors(observationsOf(data, sampleStepOf(data)), sources, stop);
    const auto cells = Eigen::MatrixXd::Map(data.values.data(), data.rows, std::ssize(data.columns));
    Eigen::MatrixXd scores(data.rows, linear.loadings.cols());
    for (Index first = 0, count = 0; first < data.rows; first += count) {
        throwIfCancelled(stop);
        count = std::min<Index>(256, data.rows - first);
        scores.middleRows(first, count) = linear.scoresOf(cells.middleRows(first, count));
    }

    HoldoutScore score{.cells = std::ssize(places_)};
    forEachGap(data, [&](std::size_t gap, std::optional<std::size_t> hidden) {
        if (hidden) {
            const auto [column, row] = std::div(places_[*hidden], data.rows);
            const double guess = linear.loadings.row(column).dot(scores.row(row)) + linear.mean(column);
            score.error += std::pow((filling.mean[gap] - values_[*hidden]) / sds_[column], 2);
            score.linearError += std::pow((guess - values_[*hidden]) / sds_[column], 2);
        }
    });
    score.error = std::sqrt(score.error / static_cast<double>(score.cells));
    score.linearError = std::sqrt(score.linearError / static_cast<double>(score.cells));
    return score;
}

} // namespace prunescope
