#include "core/analyse/sweep.h"

#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/run/run.h"

#include <algorithm>

namespace prunescope {

Sweep Sweep::over(Part part, int first, int last) {
    Sweep sweep{part};
    const int count = std::min(mostPoints, last - first + 1);
    for (int i = 0; i < count; ++i) {
        sweep.offers.push_back(first + i * (last - first) / std::max(1, count - 1));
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

QString Sweep::verdict() const {
    const int best = bestOffer();
    const QString size = countText(best, part == Part::Unit ? "unit" : "source");
    if (offers.size() == 1) {
        return "One size has nothing to be compared with. Widen the range.";
    }
    if (best == offers.back()) {
        return "The cost is still falling at " + size + ". Try more.";
    }
    const auto place = std::ranges::find(offers, best);
    const int lowest = place == offers.begin() ? 1 : *std::prev(place) + 1;
    const QString untried =
        place == offers.begin() ? " or fewer" : QString(", or as early as %1").arg(lowest);
    return "The cost stops improving at " + size + (lowest == best ? "" : untried) + '.';
}

} // namespace prunescope
