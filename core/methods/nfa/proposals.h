#pragma once

#include "core/base/random.h"
#include "core/methods/nfa/schedule.h"

namespace prunescope::nfa {

/// A change to a settled model that the descent could not make by itself.
struct Proposal {
    enum class Kind {
        DropUnit,
        DropSource,
        Uncurl ///< a new start without curled components. The index is of the weakest of the sources that go
    };

    Kind kind = Kind::DropUnit;
    Index index = 0;

    bool isNewStart() const { return kind == Kind::Uncurl; }
    bool operator==(const Proposal&) const = default;
};

/// A copy of the model that is being trained with a proposal.
struct Trial {
    Descent fit;
    Course course{.phase = Phase::Prune};
    bool isDue = false; ///< to be judged by the next iteration
    bool isStuck = false;
};

class Proposer {
public:
    /// `data` and `descender` must outlive it.
    Proposer(const Observations& data, const Options& options, Descender& descender, int threads)
        : data_(data), options_(options), descender_(descender), threads_(threads) {}

    /// In the order in which to try them. Unless `mayWake`, none brings back a part that is off.
    std::vector<Proposal> proposalsFor(PosteriorView q, bool mayWake, const std::stop_token& stop) const;

    /// Nothing if, on a closer look, there is no such change to make.
    std::optional<Trial> trialOf(Proposal proposal, PosteriorView q, const Random& random,
                                 const std::stop_token& stop) const;

private:
    Descent withoutSource(PosteriorView q, Index source, const std::stop_token& stop) const;
    Descent withoutUnit(PosteriorView q, Index unit, const std::stop_token& stop) const;

    const Observations& data_;
    Options options_;
    Descender& descender_;
    int threads_;
};

} // namespace prunescope::nfa
