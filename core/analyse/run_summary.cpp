#include "core/analyse/run_summary.h"

#include "core/run/run.h"

#include <QHashFunctions>

namespace prunescope {

RunSummary summarise(const Run& run, const std::stop_token& stop) {
    const std::vector<double>& values = run.data().values;
    const Record& last = run.history().records().back();
    RunSummary summary{.table = run.table().name,
                       .tryText = run.tryText(),
                       .settings = run.settings(),
                       .dataKey = qHashBits(values.data(), values.size() * sizeof(double), run.table().rows),
                       .rows = run.table().rows,
                       .columns = std::ssize(run.data().columns),
                       .stop = run.stopReason().value_or(StopReason::Interrupted),
                       .unitsOffered = last.units(),
                       .sources = last.sourcesInUse(),
                       .cost = run.trainer().comparableCost(stop),
                       .holdout = run.holdoutScore(stop)};
    for (const Record& record : run.history().records()) {
        summary.costs.push_back(record.cost);
        summary.units.push_back(static_cast<int>(record.unitsInUse()));
    }
    return summary;
}

} // namespace prunescope
