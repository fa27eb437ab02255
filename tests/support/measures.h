#pragma once

#include "core/run/run.h"

#include <cmath>
#include <numeric>

namespace prunescope::testing {

inline Run finished(Table table, const Settings& settings, Index budget = 0) {
    Run run(std::make_shared<const Table>(std::move(table)), settings, {}, budget);
    run.finish();
    return run;
}

inline double correlation(const std::vector<double>& x, const std::vector<double>& y) {
    const Statistics ofX = statisticsOf(x);
    const Statistics ofY = statisticsOf(y);
    const double product =
        std::inner_product(x.begin(), x.end(), y.begin(), 0.0) / static_cast<double>(x.size());
    return (product - ofX.mean * ofY.mean) / (ofX.sd * ofY.sd);
}

inline std::vector<double> ranks(const std::vector<double>& values) {
    std::vector<double> result;
    result.reserve(values.size());
    for (const double value : values) {
        result.push_back(static_cast<double>(
            std::ranges::count_if(values, [value](double other) { return other < value; })));
    }
    return result;
}

} // namespace prunescope::testing
