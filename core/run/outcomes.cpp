#include "core/run/outcomes.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace prunescope {

void Outcomes::add(Outcome outcome) {
    all_.push_back(std::move(outcome));
    std::ranges::sort(all_, {}, [](const Outcome& each) { return std::pair(each.cost.value, each.attempt); });
}

Index Outcomes::goodCount() const {
    const Estimate best = all_.front().cost;
    const double limit = best.value + margin_ + 3 * best.error;
    return std::ranges::count_if(all_, [limit](const Outcome& each) { return each.cost.value <= limit; });
}

Agreement Outcomes::agreement() const {
    const auto good = std::span(all_).first(goodCount());
    const auto [fewestUnits, mostUnits] = std::ranges::minmax_element(good, {}, &Outcome::units);
    const auto [fewestSources, mostSources] = std::ranges::minmax_element(good, {}, &Outcome::sources);
    return {std::ssize(good),
            {fewestUnits->units, mostUnits->units},
            {fewestSources->sources, mostSources->sources}};
}

void Outcomes::close() {
    average_ = averageFilling();
    std::ranges::for_each(all_, [](Outcome& outcome) { outcome.gaps = {}; });
}

GapFilling Outcomes::averageFilling() const {
    if (average_) {
        return *average_;
    }
    const auto good = std::span(all_).first(goodCount());
    const auto count = static_cast<double>(good.size());
    GapFilling average;
    for (std::size_t i = 0; i < all_.front().gaps.mean.size(); ++i) {
        double mean = 0;
        double variance = 0;
        for (const Outcome& each : good) {
            mean += each.gaps.mean[i] / count;
        }
        for (const Outcome& each : good) {
            variance += (each.gaps.variance[i] + std::pow(each.gaps.mean[i] - mean, 2)) / count;
        }
        average.mean.push_back(mean);
        average.variance.push_back(variance);
    }
    return average;
}

} // namespace prunescope
