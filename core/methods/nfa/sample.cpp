#include "core/methods/nfa/sample.h"

namespace prunescope::nfa {
namespace {

Eigen::ArrayXd variancesOf(const Observations& data) {
    const Eigen::ArrayXd means = data.withGapsAsZero().colwise().sum().transpose() / data.counts;
    return data.withGapsAsZero().square().colwise().sum().transpose() / data.counts - means.square();
}

} // namespace

std::optional<Sample> sampleOf(const Observations& table, std::vector<Index> rows) {
    if (rows.empty()) {
        return std::nullopt;
    }
    Observations data(table.values(rows, Eigen::all), Eigen::ArrayXd());
    // A column whose rare values the sample lacks would look free of noise, and capture units. What it lacks
    // counts as rounding does.
    const Eigen::ArrayXd whole = variancesOf(table);
    const Eigen::ArrayXd lacked = whole - variancesOf(data);
    data.rounding = table.rounding + (lacked > 0.9 * whole).select(lacked, 0);
    const double share = data.counts.sum() / table.counts.sum();
    return Sample{std::move(rows), std::move(data), share};
}

} // namespace prunescope::nfa
