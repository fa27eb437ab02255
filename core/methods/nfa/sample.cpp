#include "core/methods/nfa/sample.h"

#include "core/base/parallel.h"
#include "core/base/random.h"

#include <algorithm>
#include <cmath>

namespace prunescope::nfa {
namespace {

std::vector<Index> chooseRows(const Observations& table, Index rowStep) {
    constexpr Index randomRows = 1250;
    constexpr Index leastCells = 100;
    const Index total = table.values.rows();
    std::vector<Index> rows;
    std::vector<bool> isTaken(total);
    const auto take = [&](Index row) {
        if (!isTaken[row]) {
            isTaken[row] = true;
            rows.push_back(row);
        }
    };
    for (Index row = 0; row < total; row += rowStep) {
        take(row);
    }
    // Where rows take turns, as the hours of a day do, those may all be of one kind.
    Random random(0, Random::Stream::Sampling);
    for (Index i = 0; i < randomRows; ++i) {
        take(static_cast<Index>(random.uniform() * static_cast<double>(total)));
    }
    // A column that is nearly all gaps brings rows of its own.
    for (Index k = 0; k < table.values.cols(); ++k) {
        const auto isSeen = [&](Index row) { return !std::isnan(table.values(row, k)); };
        if (std::ranges::count_if(rows, isSeen) < leastCells) {
            const Index step = piecesOf(static_cast<Index>(table.counts(k)), leastCells);
            for (Index row = 0, seen = 0; row < total; ++row) {
                if (isSeen(row) && seen++ % step == 0) {
                    take(row);
                }
            }
        }
    }
    return rows;
}

Eigen::ArrayXd variancesOf(const Observations& data) {
    const Eigen::ArrayXd means = data.withGapsAsZero().colwise().sum().transpose() / data.counts;
    return data.withGapsAsZero().square().colwise().sum().transpose() / data.counts - means.square();
}

} // namespace

std::optional<Sample> sampleOf(const Observations& table) {
    const Index total = table.values.rows();
    if (total <= 2 * Sample::mostEvenRows) {
        return std::nullopt;
    }
    const Index rowStep = piecesOf(total, Sample::mostEvenRows);
    std::vector<Index> rows = chooseRows(table, rowStep);
    if (2 * std::ssize(rows) > total) {
        return std::nullopt;
    }
    Observations data(table.values(rows, Eigen::all), Eigen::ArrayXd());
    // A column whose rare values the sample lacks would look free of noise, and capture units. What it lacks
    // counts as rounding does.
    const Eigen::ArrayXd whole = variancesOf(table);
    const Eigen::ArrayXd lacked = whole - variancesOf(data);
    data.rounding = table.rounding + (lacked > 0.9 * whole).select(lacked, 0);
    const double share = data.counts.sum() / table.counts.sum();
    return Sample{std::move(rows), rowStep, std::move(data), share};
}

} // namespace prunescope::nfa
