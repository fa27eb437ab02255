#pragma once

#include "core/methods/nfa/descent.h"
#include "core/methods/nfa/options.h"

namespace prunescope::nfa {

enum class Start { PrincipalComponents, NeighbourGraph };

enum class Phase {
    // Pruning before the network has learnt anything kills useful units, so the warm-up holds every variance
    // parameter still, and at first the sources too.
    LearnWeights,
    LearnSources,
    Prune,
    /// The descent ends in a local optimum, so a copy is trained with each Proposal, and the Judge picks.
    Search,
    LearnMixture, ///< with s and A held
    Separate,
    Converged
};

constexpr Phase after(Phase phase) {
    return static_cast<Phase>(static_cast<int>(phase) + 1);
}

/// Where one descent stands in the schedule.
struct Course {
    Start start = Start::PrincipalComponents;
    bool prunes = true;
    Phase phase = Phase::LearnWeights;
    bool holdsPriorsWide = false; ///< see Options::heldSpread
};

/// What each phase holds still, and how long it lasts.
class Schedule {
public:
    Schedule(const Observations& data, const Options& options);

    Held heldIn(const Course& course) const;
    bool isOver(const Course& course, const Descent& fit) const;

private:
    struct Row {
        std::vector<Group> held{};
        std::optional<int> steps{}; ///< otherwise it lasts until the descent has settled
    };

    const Row& rowOf(Phase phase) const { return rows_.at(static_cast<std::size_t>(phase)); }

    std::vector<Row> rows_; ///< in the order of Phase
    int graphWeightSteps_;
    double leastGain_;
};

} // namespace prunescope::nfa
