#include "core/methods/nfa/descent.h"

#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/pruning.h"

#include <limits>

namespace prunescope::nfa {

double Descent::gainOver(int steps) const {
    return std::ssize(recentCosts) > steps ? recentCosts.end()[-1 - steps] - recentCosts.back()
                                           : std::numeric_limits<double>::infinity();
}

void Descent::startAfresh() {
    optimiser.forget();
    preconditioner = {}; // the next step makes one, so it need not be saved
    age = 0;
    recentCosts.clear();
}

Descent Descender::begin(Posterior q, const std::stop_token& stop) {
    Eigen::VectorXd gradient(q.values.size());
    const Evaluation evaluation = cost_.evaluate(q.view(), {q.layout, gradient}, stop);
    return {std::move(q.layout), {std::move(q.values), std::move(gradient), evaluation.cost}, evaluation};
}

bool Descender::step(Descent& descent, const Held& held, const std::stop_token& stop) {
    constexpr int refreshInterval = 10;
    constexpr int retireInterval = 20; // retiring clears the optimiser's memory, so it is done in batches
    bool moved =
        held.retiresFaded && descent.age % retireInterval == retireInterval - 1 && retireFaded(descent, stop);
    if (!moved) {
        // This follows from the posterior alone, so repeating it after a cancelled step changes nothing.
        if (descent.age % refreshInterval == 0) {
            const PosteriorView q = descent.posterior();
            descent.preconditioner = Preconditioner(q, data_, outputMoments(q, threads_, stop).gram(), held);
        }
        Evaluation latest;
        const optim::Objective objective{
            .evaluate =
                [&](const Eigen::VectorXd& position, Eigen::VectorXd& gradient) {
                    latest = cost_.evaluate({descent.layout, position}, {descent.layout, gradient}, stop);
                    return latest.cost;
                },
            .precondition =
                [&](Eigen::VectorXf& vector) {
                    descent.preconditioner.apply(descent.layout, vector, threads_);
                },
            .threads = threads_};
        moved = descent.optimiser.step(objective, descent.point, scratch_);
        if (moved) {
            descent.evaluation = std::move(latest);
        }
        ++descent.age;
    }
    descent.recentCosts.push_back(descent.point.cost);
    if (std::ssize(descent.recentCosts) > Descent::window + 1) {
        descent.recentCosts.pop_front();
    }
    return moved;
}

bool Descender::retireFaded(Descent& descent, const std::stop_token& stop) {
    const Parts faded = fadedParts(descent.posterior());
    if (faded.empty()) {
        return false;
    }
    Descent lighter = begin(putToSleep(descent.posterior(), faded), stop);
    const bool isLower = lighter.point.cost <= descent.point.cost;
    if (isLower) {
        lighter.recentCosts = std::move(descent.recentCosts);
        descent = std::move(lighter);
    }
    return isLower;
}

} // namespace prunescope::nfa
