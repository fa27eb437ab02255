#include "core/history/archive.h"

#include "core/model/trainer.h"

#include <algorithm>
#include <limits>

namespace prunescope {
namespace {

int distanceToNearest(const std::vector<int>& sorted, int iteration) {
    const auto after = std::ranges::lower_bound(sorted, iteration);
    const int ahead = after == sorted.end() ? std::numeric_limits<int>::max() : *after - iteration;
    return after == sorted.begin() ? ahead : std::min(ahead, iteration - after[-1]);
}

auto firstAfter(const std::vector<Moment>& moments, int iteration) {
    return std::ranges::upper_bound(moments, iteration, {}, &Moment::iteration);
}

} // namespace

void Archive::Timeline::add(Moment moment) {
    const bool isShared = !list.empty() && list.back().model == moment.model;
    bytes += isShared ? 0 : moment.model->bytes();
    list.push_back(std::move(moment));
}

void Archive::Timeline::dropIf(const auto& isUnwanted) {
    Timeline kept;
    for (Index i = 0; i < std::ssize(list); ++i) {
        if (!isUnwanted(i)) {
            kept.add(list[i]);
        }
    }
    *this = std::move(kept);
}

void Archive::Timeline::thinTo(Budget budget, const History& history, std::span<const int> wanted) {
    const Index most = budget.moments + History::landmarksPerEvent * std::ssize(history.all().events);
    while (list.size() > 2 && (bytes > budget.bytes || std::ssize(list) > most)) {
        // A moment is missed as much as the gap that it would leave is wide, and near to a landmark.
        std::vector<int> landmarks = history.landmarks();
        landmarks.insert(landmarks.end(), wanted.begin(), wanted.end());
        std::ranges::sort(landmarks);
        // All that are farther count alike, or a replay would leap over a quiet stretch.
        const int farthest = std::max(100, list.back().iteration / 100);
        std::vector<std::tuple<bool, double, Index>> missed;
        for (Index i = 1; i + 1 < std::ssize(list); ++i) {
            const int distance = std::min(farthest, distanceToNearest(landmarks, list[i].iteration));
            missed.emplace_back(distance == 0,
                                (list[i + 1].iteration - list[i - 1].iteration) / (distance + 10.0), i);
        }
        std::ranges::sort(missed);
        // In batches, to spread the cost of ranking. A moment whose neighbour goes must be ranked again.
        const bool onlyLandmarksAreLeft = std::get<bool>(missed.front());
        std::vector<bool> goes(list.size());
        for (const auto& [isLandmark, loss, i] : std::span(missed).first(1 + missed.size() / 16)) {
            goes[i] = isLandmark == onlyLandmarksAreLeft && !goes[i - 1] && !goes[i + 1];
        }
        dropIf([&](Index i) -> bool { return goes[i]; });
    }
}

Archive::Archive(RowSample shown, const std::vector<Moment>& moments, const std::vector<Moment>& checkpoints)
    : shown_(std::move(shown)) {
    std::ranges::for_each(moments, [this](const Moment& moment) { moments_.add(moment); });
    std::ranges::for_each(checkpoints, [this](const Moment& moment) { checkpoints_.add(moment); });
}

void Archive::keep(const Trainer& trainer, const History& history) {
    constexpr int checkpointInterval = 25;
    if (budget_.bytes == 0) {
        return;
    }
    const std::vector<Record>& records = history.records();
    const Record& now = records.back();
    const bool isUnchanged =
        now.stage == Stage::Checking && !moments().empty() && records.end()[-2].stage == Stage::Checking;
    moments_.add({now.iteration, isUnchanged ? moments().back().model : trainer.snapshot(shown_, {})});

    // The window has a copy of the records.
    const Index room = std::max(budget_.bytes / 2, budget_.bytes - 2 * history.bytes());
    const bool checkpointsFit =
        now.sampleRows > 0 || moments().back().model->bytes() * shown_.step() < room / 4;
    if (checkpointsFit && (now.iteration % checkpointInterval == 0 || trainer.converged())) {
        keepTip(trainer, history);
    }
    checkpoints_.thinTo({room / 2, budget_.moments}, history);
    moments_.thinTo({room - checkpoints_.bytes, budget_.moments}, history);
}

void Archive::keepTip(const Trainer& trainer, const History& history) {
    const int now = history.records().back().iteration;
    if (!shown_.isWhole() && (checkpoints_.list.empty() || checkpoints_.list.back().iteration < now)) {
        checkpoints_.add({now, trainer.checkpoint()});
    }
}

Archive Archive::thinned(Budget budget, const History& history, std::span<const int> wanted) const {
    Archive thin = *this;
    const Index forCheckpoints = budget.bytes / 3;
    thin.checkpoints_.dropIf([&](Index i) { return 2 * checkpoints()[i].model->bytes() > forCheckpoints; });
    thin.checkpoints_.thinTo({forCheckpoints, budget.moments}, history);
    thin.moments_.thinTo({budget.bytes - thin.checkpoints_.bytes, budget.moments}, history, wanted);
    return thin;
}

Archive Archive::upTo(int iteration) const {
    Archive earlier = *this;
    for (Timeline* timeline : {&earlier.moments_, &earlier.checkpoints_}) {
        timeline->dropIf([&](Index i) { return timeline->list[i].iteration > iteration; });
    }
    return earlier;
}

const Moment& Archive::momentBy(int iteration) const {
    return firstAfter(moments(), iteration)[-1];
}

const Moment& Archive::momentOf(const Event& life, int iteration) const {
    return momentBy(std::max(iteration, firstAfter(moments(), life.lifeStart - 1)->iteration));
}

std::optional<Moment> Archive::checkpointBy(int iteration) const {
    const std::vector<Moment>& whole = !shown_.isWhole() ? checkpoints_.list : moments();
    const auto after = firstAfter(whole, iteration);
    return after == whole.begin() ? std::nullopt : std::optional(after[-1]);
}

} // namespace prunescope
