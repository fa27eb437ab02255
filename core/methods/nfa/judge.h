#pragma once

#include "core/methods/nfa/descent.h"
#include "core/methods/nfa/options.h"

namespace prunescope::nfa {

/// Compares models of one table, for trials, restarts, tries and sweeps. The cost alone is a biased judge: it
/// charges for parts that are on offer but off, and for correlations and symmetries that a factorised
/// posterior cannot show.
class Judge {
public:
    /// `data` must outlive it.
    Judge(const Observations& data, const Options& options, int threads)
        : data_(data), options_(options), threads_(threads) {}

    /// The fair cost is the cost, by formula or by sampling, less this. The sources must not have been
    /// separated.
    double discount(PosteriorView q, const std::stop_token& stop) const;
    double fairCost(const Descent& fit, bool samples, const std::stop_token& stop) const;
    /// Whether the fit has found an error in the moments of tanh, so that only sampling can judge it.
    bool needsSampling(const Descent& fit, const std::stop_token& stop) const;
    /// Whether all that `smaller` has lost, beyond chance, is in one column. The source that it lacks was
    /// then no cause of several columns, but a way to describe one that is skewed or lumpy.
    bool losesOnlyOneColumn(PosteriorView smaller, PosteriorView larger) const;
    /// The smaller of two models wins unless the larger is better by this many nats.
    double tieMargin() const { return options_.tiePerCell * data_.counts.sum(); }

private:
    const Observations& data_;
    Options options_;
    int threads_;
};

} // namespace prunescope::nfa
