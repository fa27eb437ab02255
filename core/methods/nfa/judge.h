#pragma once

#include "core/methods/nfa/descent.h"
#include "core/methods/nfa/options.h"

namespace prunescope::nfa {

/// Compares models of one table. The cost alone is a biased judge.
class Judge {
public:
    /// `data` must outlive it.
    Judge(const Observations& data, const Options& options, int threads)
        : data_(data), options_(options), threads_(threads) {}

    /// The fair cost is the cost, by formula or by sampling, less this.
    double discount(PosteriorView q, const std::stop_token& stop) const;
    double fairCost(const Descent& fit, bool samples, const std::stop_token& stop) const;
    /// Whether the fit has found an error in the moments of tanh, so that only sampling can judge it.
    bool needsSampling(const Descent& fit, const std::stop_token& stop) const;
    /// The smaller of two models wins unless the larger is better by this many nats.
    double tieMargin() const { return options_.tiePerCell * data_.counts.sum(); }

private:
    const Observations& data_;
    Options options_;
    int threads_;
};

} // namespace prunescope::nfa
