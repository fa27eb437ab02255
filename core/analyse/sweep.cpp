#include "core/analyse/sweep.h"

#include "core/base/cancel.h"
#include "core/run/run.h"

#include <algorithm>

namespace prunescope {

Sweep Sweep::over(Part part, int first, int last) {
    Sweep sweep{part};
    const auto step = static_cast<int>(piecesOf(last - first + 1, mostPoints));
    for (int offer = first; offer <= last; offer += step) {
        sweep.offers.push_back(offer);
    }
    return sweep;
}

void Sweep::extend(const std::shared_ptr<const Table>& table, Settings settings,
                   const std::stop_token& stop) {
    const int offer = offers[points.size()];
    (part == Part::Unit ? settings.units : settings.sources) = offer;
    settings.restarts = std::max(3, settings.restarts);
    settings.separate = false;
    Run run(table, settings, stop);
    run.finish(stop);
    throwIfCancelled(stop);
    const Outcome& best = run.outcomes().all().front();
    points.push_back({offer, part == Part::Unit ? best.units : best.sources, best.cost});
    cells = std::ssize(run.data().values);
}

int Sweep::bestOffer() const {
    const Estimate best =
        std::ranges::min(points, {}, [](const Point& point) { return point.cost.value; }).cost;
    // The cost is good to about 0.001 nats a cell.
    return std::ranges::find_if(points,
                                [&](const Point& point) {
                                    return point.cost.value - best.value <=
                                           0.001 * static_cast<double>(cells) +
                                               2 * std::hypot(point.cost.error, best.error);
                                })
        ->offered;
}

} // namespace prunescope
