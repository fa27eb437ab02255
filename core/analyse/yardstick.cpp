#include "core/analyse/yardstick.h"

#include "core/methods/nfa/linear_models.h"
#include "core/methods/nfa/observations_of.h"

#include <algorithm>
#include <cmath>

namespace prunescope {

Yardstick yardstickOf(std::shared_ptr<const Table> table, const Dataset& data, Index components,
                      const std::stop_token& stop) {
    Random random(0, Random::Stream::Training);
    const Eigen::MatrixXd all =
        nfa::principalComponents(sampleForLinearModel(data), components, random, stop).vectors;
    std::vector<double> sds = columnVariances(data);
    std::ranges::transform(sds, sds.begin(),
                           [](double variance) { return std::max(1e-12, std::sqrt(variance)); });
    std::vector<bool> unseen(data.values.size());
    for (std::size_t cell = 0; cell < unseen.size(); ++cell) {
        unseen[cell] = std::isnan(data.values[cell]);
    }
    std::vector<const Column*> columns = table->withRole(Role::Used);
    return {std::move(table),
            std::move(columns),
            data.columns,
            std::move(sds),
            {all.data(), all.data() + all.rows() * std::min(components, all.cols())},
            std::move(unseen)};
}

} // namespace prunescope
