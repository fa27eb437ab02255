#include "core/analyse/run_summary.h"

#include "core/run/run.h"

#include <zlib.h>

namespace prunescope {

namespace {

/// It is saved, so it must be the same in every process, which qHash's is not.
std::size_t keyOf(const Dataset& data) {
    return (static_cast<std::size_t>(data.rows) << 32U) +
           crc32_z(0, reinterpret_cast<const Bytef*>(data.values.data()),
                   data.values.size() * sizeof(double));
}

double reconstructionError(const Run& run) {
    const std::vector<double> cells = run.trainer().reconstruction();
    double squares = 0;
    double count = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (const double miss = cells[i] - run.data().values[i]; !std::isnan(miss)) {
            squares += miss * miss;
            ++count;
        }
    }
    return std::sqrt(squares / count);
}

} // namespace

RunSummary summarise(const Run& run, const std::stop_token& stop) {
    const Record& last = run.history().records().back();
    RunSummary summary{.table = run.table().name,
                       .tryText = run.tryText(),
                       .settings = run.settings(),
                       .dataKey = keyOf(run.data()),
                       .rows = run.table().rows,
                       .columns = std::ssize(run.data().columns),
                       .stop = run.stopReason().value_or(StopReason::Interrupted),
                       .unitsOffered = last.units(),
                       .sources = last.sourcesInUse(),
                       .cost = run.trainer().measuredCost(stop),
                       .error = reconstructionError(run),
                       .holdout = holdoutScoreOf(run, stop)};
    for (const Record& record : run.history().records()) {
        summary.costs.push_back(record.cost);
        summary.units.push_back(static_cast<int>(record.unitsInUse()));
    }
    return summary;
}

} // namespace prunescope
