#include "core/history/archive.h"

#include "core/model/trainer.h"

#include <algorithm>
#include <limits>

namespace prunescope {
namespace {

/// More than a timeline has pixels.
constexpr Index mostMoments = 4000;

int distanceToNearest(const std::vector<int>& sorted, int iteration) {
    const auto after = std::ranges::lower_bound(sorted, iteration);
    const int ahead = after == sorted.end() ? std::numeric_limits<int>::max() : *after - iteration;
    return after == sorted.begin() ? ahead : std::min(ahead, iteration - after[-1]);
}

auto firstAfter(const std::vector<Moment>& moments, int iteration) {
    return std::ranges::upper_bound(moments, iteration, {}, &Moment::iteration);
}

} // namespace

void Archive::Shelf::add(Moment moment) {
    const bool isShared = !list.empty() && list.back().model == moment.model;
    bytes += isShared ? 0 : moment.model->bytes();
    list.push_back(std::move(moment));
}

void Archive::Shelf::dropIf(const auto& isUnwanted) {
    Shelf kept;
    for (Index i = 0; i < std::ssize(list); ++i) {
        if (!isUnwanted(i)) {
            kept.add(list[i]);
        }
    }
    *this = std::move(kept);
}

void Archive::Shelf::thinTo(Index budget, const History& history) {
    while (list.size() > 2 && (bytes > budget || std::ssize(list) > mostMoments)) {
        // A moment is missed as much as the gap that it would leave is wide, and near to a landmark.
        const std::vector<int> landmarks = history.landmarks();
        std::vector<std::tuple<bool, double, Index>> missed;
        for (Index i = 1; i + 1 < std::ssize(list); ++i) {
            const int distance = distanceToNearest(landmarks, list[i].iteration);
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

void Archive::keep(const Trainer& trainer, const History& history) {
    constexpr int checkpointInterval = 25;
    if (budget_ == 0) {
        return;
    }
    const std::vector<Record>& records = history.records();
    const Record& now = records.back();
    const bool isUnchanged =
        now.stage == Stage::Checking && now.iteration > 0 && records.end()[-2].stage == Stage::Checking;
    moments_.add({now.iteration, isUnchanged ? moments().back().model : trainer.snapshot(rowStep_, {})});

    // The window has a copy of the records.
    const Index room = std::max(budget_ / 2, budget_ - 2 * history.bytes());
    const bool checkpointsFit = now.sampleRows > 0 || moments().back().model->bytes() * rowStep_ < room / 4;
    if (checkpointsFit && (now.iteration % checkpointInterval == 0 || trainer.converged())) {
        keepTip(trainer, history);
    }
    checkpoints_.thinTo(room / 2, history);
    moments_.thinTo(room - checkpoints_.bytes, history);
}

void Archive::keepTip(const Trainer& trainer, const History& history) {
    const int now = history.records().back().iteration;
    if (rowStep_ > 1 && (checkpoints_.list.empty() || checkpoints_.list.back().iteration < now)) {
        checkpoints_.add({now, trainer.checkpoint()});
    }
}

Archive Archive::toSave(const Trainer& trainer, const History& history,
                        std::optional<Index> mostBytes) const {
    Archive saved = *this;
    saved.keepTip(trainer, history);
    if (mostBytes) {
        saved.checkpoints_.thinTo(*mostBytes / 2, history);
        saved.moments_.thinTo(*mostBytes, history);
    }
    return saved;
}

Archive Archive::upTo(int iteration) const {
    Archive earlier = *this;
    for (Shelf* shelf : {&earlier.moments_, &earlier.checkpoints_}) {
        shelf->dropIf([&](Index i) { return shelf->list[i].iteration > iteration; });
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
    const std::vector<Moment>& whole = rowStep_ > 1 ? checkpoints_.list : moments();
    const auto after = firstAfter(whole, iteration);
    return after == whole.begin() ? std::nullopt : std::optional(after[-1]);
}

} // namespace prunescope
