#pragma once

#include "core/base/estimate.h"
#include "core/base/gap_filling.h"
#include "core/model/frame.h"

#include <vector>

namespace prunescope {

/// What is kept of a finished attempt.
struct Outcome {
    Index attempt = 0;
    Estimate cost{}; ///< the fair one
    Index units = 0;
    Index sources = 0;
    GapFilling gaps{};
    double discount = 0; ///< by which that is under the measured one
};

/// A run's finished attempts. Nothing here depends on the order in which they finished.
class Outcomes {
public:
    /// An attempt is good if its cost is within the margin of the best one's.
    explicit Outcomes(double margin = 0, std::optional<GapFilling> average = {})
        : margin_(margin), average_(std::move(average)) {}

    void add(Outcome outcome);
    /// Lowest cost first.
    const std::vector<Outcome>& all() const { return all_; }

    double margin() const { return margin_; }

    /// Of the good attempts: those that explain the data about as well as the best.
    Agreement agreement() const;
    /// The mean and variance of an equal mixture of the good attempts.
    GapFilling averageFilling() const;
    /// Once every attempt has finished, this keeps that average in place of each one's own filling.
    void close();
    const std::optional<GapFilling>& closedAverage() const { return average_; }

private:
    Index goodCount() const;

    double margin_;
    std::vector<Outcome> all_;
    std::optional<GapFilling> average_;
};

} // namespace prunescope
