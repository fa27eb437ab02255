#include "core/methods/nfa/schedule.h"

namespace prunescope::nfa {
namespace {

std::vector<Group> joined(std::vector<Group> groups, const std::vector<Group>& more) {
    groups.insert(groups.end(), more.begin(), more.end());
    return groups;
}

} // namespace

Schedule::Schedule(const Observations& data, const Options& options)
    : graphWeightSteps_(options.graphWeightSteps),
      leastGain_(std::max(options.leastGain, options.leastGainPerCell * data.counts.sum())) {
    using enum Group;
    std::vector variances{v_x, v_s, v_B};
    for (const Hierarchy& level : hierarchies) {
        variances = joined(variances, {level.centre, level.spread});
    }
    const std::vector gaussianPrior{v_s, m_vs, v_vs};               // whose place the mixture takes
    rows_ = {{joined(variances, {s}), options.weightSteps},         // LearnWeights
             {variances, options.sourceSteps},                      // LearnSources
             {},                                                    // Prune
             {},                                                    // Search
             {joined(gaussianPrior, {s, A}), options.mixtureSteps}, // LearnMixture
             {gaussianPrior},                                       // Separate
             {gaussianPrior}};                                      // Converged
}

Held Schedule::heldIn(const Course& course) const {
    using enum Group;
    Held held{rowOf(course.phase).held};
    if (!course.prunes) { // holding v_B is not enough: a unit also goes off when its weights grow uncertain
        held = {joined(held.means, {v_B, m_vB, v_vB}), {A, a, B}};
    }
    held.retiresFaded = held.means.empty();
    if (course.holdsPriorsWide) {
        held.means = joined(held.means, {m_vB, v_vB, m_vs, v_vs});
    }
    return held;
}

bool Schedule::isOver(const Course& course, const Descent& fit) const {
    const bool isUnrolling = course.phase == Phase::LearnWeights && course.start == Start::NeighbourGraph;
    const std::optional<int> steps = isUnrolling ? graphWeightSteps_ : rowOf(course.phase).steps;
    return steps ? fit.age == *steps : fit.gainOver(Descent::window) < leastGain_;
}

} // namespace prunescope::nfa
