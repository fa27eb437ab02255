#pragma once

#include "core/base/gap_filling.h"
#include "core/model/snapshot.h"

#include <Eigen/Core>
#include <QJsonObject>

#include <stdexcept>
#include <stop_token>
#include <vector>

namespace prunescope {

struct Edit;

/// Where one of a run's attempts starts from.
struct Origin {
    int restart = 0;
    bool fromNeighbourGraph = false;
};

/// A method's entries in model.json.
struct ModelJson {
    /// The place of a matrix that has a row for each of the table's, which is too long to hold as JSON.
    static constexpr auto placeholder = "\x01";

    QJsonObject entries;
    std::vector<Eigen::ArrayXXd> longMatrices{}; ///< in the order in which their places are written
};

/// What a method offers to the worker, the history and the exports.
class Trainer {
public:
    Trainer() = default;
    virtual ~Trainer() = default;
    Trainer(const Trainer&) = delete;
    Trainer& operator=(const Trainer&) = delete;

    /// The most that it may use from now on, if it shares its rows among threads. It never changes a result.
    virtual void setThreads(int /*threads*/) {}

    /// One iteration, wholly or (throwing Cancelled) not at all.
    virtual void step(const std::stop_token& stop) = 0;
    virtual bool converged() const = 0;
    /// One iteration, after which training goes on to make the sources independent, if the method has any.
    virtual void separate(const std::stop_token& /*stop*/) {
        throw std::logic_error("there are no sources to separate");
    }
    /// One iteration that makes the user's change.
    virtual void edit(const Edit& edit) = 0;
    /// The cost over every row, with none of training's short cuts.
    virtual Estimate measuredCost(const std::stop_token& stop) const = 0;
    /// The part of that which says nothing about how good the model is. It is not for separated sources.
    virtual double discount(const std::stop_token& /*stop*/) const { return 0; }
    /// What restarts, tries and sweeps are judged by; lower is better.
    Estimate fairCost(const std::stop_token& stop) const {
        const Estimate measured = measuredCost(stop);
        return {measured.value - discount(stop), measured.error};
    }

    virtual Record record() const = 0;
    virtual std::shared_ptr<const Snapshot> snapshot(const RowSample& rows,
                                                     const std::stop_token& stop) const = 0;
    /// The snapshot that training can be taken up from.
    virtual std::shared_ptr<const Snapshot> checkpoint() const = 0;

    /// The model's value for every cell, laid out and scaled as Dataset::values is.
    virtual std::vector<double> reconstruction() const = 0;
    /// What a measurement in each of the gaps would give, on the same scale.
    virtual GapFilling filling(const std::stop_token& stop) const = 0;
    /// The method's own entries in summary.json.
    virtual QJsonObject summary() const = 0;
    /// The method's own entries in model.json, with the sources in the given order.
    virtual ModelJson model(const std::vector<Index>& sourceOrder) const = 0;
};

} // namespace prunescope
