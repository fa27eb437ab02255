#pragma once

#include "core/store/run_file.h"

#include <cmath>
#include <numeric>

namespace prunescope::testing {

inline Run finished(Table table, const Settings& settings, Archive::Budget budget = {}) {
    Run run(std::make_shared<const Table>(std::move(table)), settings, {}, budget);
    run.finish();
    return run;
}

/// The run alone, with its table as it is.
inline Saving savingOf(const Run& run) {
    return {{{}, run.sharedTable(), run.sharedTable()}, {accessTo(run)}};
}

struct FillingErrors {
    double error; ///< in the columns' standard deviations
    double inSds; ///< in those that the run gives for each cell
};

/// `whole` is the run's table before it had gaps. Throws unless every gap is filled, and nothing else.
inline FillingErrors fillingErrors(const Run& run, const Table& whole) {
    const GapFilling filling = run.filling();
    std::vector<double> errors;
    std::vector<double> scaled;
    for (std::size_t k = 0; k < whole.columns.size(); ++k) {
        for (Index row = 0; row < whole.rows; ++row) {
            if (std::isnan(run.table().columns[k].numbers[row])) {
                const double truth = run.scales()[k].standardised(whole.columns[k].numbers[row]);
                errors.push_back(filling.mean.at(scaled.size()) - truth);
                scaled.push_back(errors.back() / std::sqrt(filling.variance.at(scaled.size())));
            }
        }
    }
    if (errors.size() != filling.mean.size()) {
        throw std::runtime_error("more cells are filled than were missing");
    }
    return {statisticsOf(errors).sd, statisticsOf(scaled).sd};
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
