#pragma once

#include "core/base/random.h"
#include "core/methods/nfa/judge.h"
#include "core/methods/nfa/schedule.h"

namespace prunescope::nfa {

/// A change to a settled model that the descent could not make by itself.
struct Proposal {
    enum class Kind {
        DropUnit,
        DropSource,
        Uncurl, ///< a new start without curled components. The index is of the weakest of the sources that go
        /// A new start with a unit for each principal component. Many random units can share a weak pattern
        /// so thinly that they all die together.
        StartLinear,
        AddSource ///< with a unit, from the residuals
    };

    Kind kind = Kind::DropUnit;
    Index index = 0;

    bool isNewStart() const { return kind == Kind::Uncurl || kind == Kind::StartLinear; }
    bool adds() const { return kind == Kind::StartLinear || kind == Kind::AddSource; }
    bool operator==(const Proposal&) const = default;
};

/// A copy of the model that is being trained with a proposal.
struct Trial {
    Descent fit;
    Course course;
    bool isDue = false; ///< to be judged by the next iteration
    bool hasSettled = false;
};

class Proposer {
public:
    /// `data`, `descender` and `judge` must outlive it.
    Proposer(const Observations& data, const Options& options, Descender& descender, const Judge& judge,
             int threads)
        : data_(data), options_(options), descender_(descender), judge_(judge), threads_(threads) {}

    /// In the order in which to try them. Unless `mayWake`, none brings back a part that is off.
    std::vector<Proposal> proposalsFor(PosteriorView q, bool mayWake, const std::stop_token& stop) const;

    /// Nothing if, on a closer look, there is no such change to make.
    std::optional<Trial> trialOf(Proposal proposal, PosteriorView q, const Course& course,
                                 const Random& random, const std::stop_token& stop) const;

private:
    /// Nothing unless that makes more than `fewest` sources.
    std::optional<Posterior> withMore(Posterior q, Index most, Index fewest,
                                      const std::stop_token& stop) const;
    Descent withoutSource(PosteriorView q, Index source, const std::stop_token& stop) const;
    Descent withoutUnit(PosteriorView q, Index unit, const std::stop_token& stop) const;

    const Observations& data_;
    Options options_;
    Descender& descender_;
    const Judge& judge_;
    int threads_;
};

} // namespace prunescope::nfa
