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
    static constexpr Index usualBudget = Index{256} << 20U;

    /// Keeps nothing.
    Archive() = default;
    /// The budget, in bytes, covers the history's records too, until they take half of it.
    Archive(Index budget, Index rows) : budget_(budget), rowStep_(piecesOf(rows, Frame::shownRows)) {}

    /// Call after each of the trainer's records has joined the history.
    void keep(const Trainer& trainer, const History& history);
    /// Makes sure of a checkpoint where the trainer now stands, whatever the budget.
    void keepTip(const Trainer& trainer, const History& history);
    Archive upTo(int iteration) const;
    /// With its tip, and thinned if it is given a size.
    Archive toSave(const Trainer& trainer, const History& history, std::optional<Index> mostBytes) const;
    void describe(Fields& fields, const Trainer& trainer);
    void setBudget(Index budget) { budget_ = budget; }

    const std::vector<Moment>& moments() const { return moments_.list; }
    /// The latest that is no later. There is always one at iteration 0.
    const Moment& momentBy(int iteration) const;
    /// The same for a unit's life, but never from before it, in case the budget has not held every landmark.
    const Moment& momentOf(const Event& life, int iteration) const;
    /// The latest that is no later and that training can be taken up from.
    std::optional<Moment> checkpointBy(int iteration) const;
    Index bytes() const { return moments_.bytes + checkpoints_.bytes; }

private:
    struct Shelf {
        std::vector<Moment> list;
        Index bytes = 0;

        void add(Moment moment);
        void dropIf(const auto& isUnwanted);
        void thinTo(Index budget, const History& history);
    };

    Index budget_ = 0;
    Index rowStep_ = 1;
    Shelf moments_;
    Shelf checkpoints_; ///< empty when every moment is one
};

} // namespace prunescope
