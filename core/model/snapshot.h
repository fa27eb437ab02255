#pragma once

#include "core/base/estimate.h"
#include "core/model/frame.h"

#include <memory>
#include <span>

namespace prunescope {

struct Dataset;
struct Settings;
class Trainer;

/// One unit's weights, each with its posterior standard deviation if the method has one.
struct Wiring {
    std::vector<Estimate> incoming{}; ///< by SourceEstimate::id or, in an autoencoder, by column
    Estimate bias{};
    std::vector<Estimate> outgoing{}; ///< to each standardised column
};

/// One unit, in each row of a snapshot.
struct Activity {
    std::vector<float> input; ///< to its curve
    std::vector<float> output;
};

/// In the units of the cost.
struct Price {
    double paid = 0;  ///< its weights' share of the cost
    double saved = 0; ///< the fit that is lost if it goes and the others make up for it by least squares
};

/// A model at one iteration, in some or all of the rows. It never changes, so threads may share it.
class Snapshot : public std::enable_shared_from_this<Snapshot> {
public:
    Snapshot() = default;
    virtual ~Snapshot() = default;
    Snapshot(const Snapshot&) = delete;
    Snapshot& operator=(const Snapshot&) = delete;

    virtual Index bytes() const = 0;
    /// What the model is of.
    virtual const std::shared_ptr<const Dataset>& data() const = 0;

    /// With the sources in the model's own order. The record is that of its iteration.
    virtual Frame frame(const Record& record) const = 0;
    virtual std::vector<Wiring> wiring() const = 0;
    virtual std::vector<double> columnBiases() const = 0;
    virtual std::vector<Activity> activity(std::span<const Index> units) const = 0;
    virtual std::vector<Price> prices() const = 0;

    /// Takes training up again from here, as `iteration`: iterations that leave the model as it is share a
    /// snapshot. It must be a Trainer's checkpoint, with sources that have not been separated.
    virtual std::unique_ptr<Trainer> resume(const Settings& settings, int iteration) const = 0;
    /// A trainer that stands where the one that made this checkpoint stood, converged if that was, but whose
    /// optimiser remembers nothing.
    virtual std::unique_ptr<Trainer> restore(const Settings& settings) const = 0;
};

} // namespace prunescope
