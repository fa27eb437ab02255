#pragma once

#include "core/base/margins.h"
#include "core/base/random.h"
#include "core/methods/nfa/judge.h"
#include "core/methods/nfa/newcomers.h"
#include "core/methods/nfa/proposals.h"
#include "core/methods/nfa/usage.h"

#include <optional>

namespace prunescope::nfa {

/// How far training has come, and by which rules. With a posterior, it is enough to take training up again.
struct Progress : Course {
    bool repeatsWarmUp = false; ///< for units that joined after the first one
    bool holdsUnitOff = false;  ///< for the user, so no dead unit may be woken to replace it
    int iteration = 0;
    Usage usage{};
    Margins margins{}; ///< of the search so far
};

/// Everything that decides how training goes on. A copy continues exactly as the original does.
struct State : Progress {
    Descent fit;
    Random random{0};

    std::vector<Proposal> proposals{};  ///< still to try, the current one first
    std::optional<Trial> trial{};       ///< of the current one
    Index additions = 0;                ///< that have been accepted, which bounds the search
    bool judgesBySampling = false;      ///< because the fit has found an error in the moments of tanh
    std::optional<Proposal> accepted{}; ///< by the latest iteration

    PosteriorView posterior() const { return fit.posterior(); }
    double cost() const { return fit.point.cost; }
};

/// Takes a State forward. It holds the data and buffers, and nothing that affects a result.
/// A call that throws Cancelled leaves the run to go on as if it had not been made.
class Training {
public:
    /// `data` must outlive it.
    Training(const Observations& data, int threads, const Options& options = {})
        : data_(data), threads_(threads), options_(options), descender_(data, threads),
          schedule_(data, options), judge_(data, options, threads),
          proposer_(data, options, descender_, judge_, threads) {}

    State start(Index sources, Index units, Random random, Start kind, const std::stop_token& stop = {});

    /// Trains on, with an empty optimiser memory, even if it had converged. The sources must not have been
    /// separated.
    State resume(Posterior q, Progress progress, Random random);
    /// The same in any phase, which it stays in even if that is the last.
    State restore(Posterior q, Progress progress, Random random);

    /// One iteration. The cost never rises, unless the iteration accepts a proposal.
    void step(State& state, const std::stop_token& stop = {});

    /// One iteration that changes a converged state's prior to the mixture, under which it then trains on.
    /// At least one source must be in use.
    void separate(State& state, const std::stop_token& stop = {});

    /// One iteration that takes a unit out for good, along with those that are off, and lets the newcomers
    /// in. They get the end of the warm-up to find work before pruning goes on.
    void edit(State& state, std::optional<Index> heldOff, std::span<const Newcomer> newcomers);

private:
    /// One step under the phase's rules. True if that ends the phase.
    bool stepIn(const Course& course, Descent& fit, const std::stop_token& stop);
    void descend(State& state, const std::stop_token& stop);
    void releaseNoise(Descent& fit);
    void search(State& state, const std::stop_token& stop);
    void beginTrial(State& state, const std::stop_token& stop);
    void advance(const State& state, Trial& trial, const std::stop_token& stop);
    void decide(State& state, Trial& trial, const std::stop_token& stop);
    void accept(State& state, Trial& trial, const std::stop_token& stop);
    bool isOutOfReach(const Trial& trial, double nats) const;

    const Observations& data_;
    int threads_;
    Options options_;
    Descender descender_;
    Schedule schedule_;
    Judge judge_;
    Proposer proposer_;
    /// The kept fit's cost, and its fair cost, which is the same at every judging of a round.
    std::optional<std::pair<double, double>> judged_;
};

} // namespace prunescope::nfa
