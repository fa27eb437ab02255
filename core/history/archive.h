#pragma once

#include "core/history/history.h"
#include "core/model/snapshot.h"

namespace prunescope {

struct Moment {
    int iteration = 0;
    std::shared_ptr<const Snapshot> model{};
};

/// The snapshots that are kept of a run, so that it can be rewound and branched. Copies share them.
///
/// Every iteration is kept until the budget is full. After that they thin out, least near the history's
/// landmarks. A long table's moments hold only some rows, so half its budget goes to checkpoints that hold
/// all.
class Archive {
public:
    struct Budget {
        /// They cover the history's records too, until those take half.
        Index bytes = 0;
        /// Besides the landmarks. This is more than a timeline has pixels.
        Index moments = 4000;
    };

    static const Budget usualBudget;

    /// Keeps nothing.
    Archive() = default;
    /// Its moments hold the `shown` rows.
    Archive(Budget budget, RowSample shown) : budget_(budget), shown_(std::move(shown)) {}
    /// One that was saved.
    Archive(RowSample shown, const std::vector<Moment>& moments, const std::vector<Moment>& checkpoints);

    /// Call after each of the trainer's records has joined the history.
    void keep(const Trainer& trainer, const History& history);
    /// Makes sure of a checkpoint where the trainer now stands, whatever the budget.
    void keepTip(const Trainer& trainer, const History& history);
    Archive upTo(int iteration) const;
    /// A copy that takes no more than this, apart from its first and last moments. The `wanted` iterations
    /// count as landmarks.
    Archive thinned(Budget budget, const History& history, std::span<const int> wanted = {}) const;
    void setBudget(Budget budget) { budget_ = budget; }

    const std::vector<Moment>& moments() const { return moments_.list; }
    /// Empty if every moment is one.
    const std::vector<Moment>& checkpoints() const { return checkpoints_.list; }
    /// The latest that is no later. There is always one at iteration 0.
    const Moment& momentBy(int iteration) const;
    /// The same for a unit's life, but never from before it, in case the budget has not held every landmark.
    const Moment& momentOf(const Event& life, int iteration) const;
    /// The latest that is no later and that training can be taken up from.
    std::optional<Moment> checkpointBy(int iteration) const;
    Index bytes() const { return moments_.bytes + checkpoints_.bytes; }

private:
    struct Timeline {
        std::vector<Moment> list;
        Index bytes = 0;

        void add(Moment moment);
        void dropIf(const auto& isUnwanted);
        void thinTo(Budget budget, const History& history, std::span<const int> wanted = {});
    };

    Budget budget_;
    RowSample shown_;
    Timeline moments_;
    Timeline checkpoints_;
};

inline constexpr Archive::Budget Archive::usualBudget{Index{256} << 20U};

} // namespace prunescope
