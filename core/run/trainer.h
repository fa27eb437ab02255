#pragma once

#include "core/run/frame.h"

#include <QJsonObject>

#include <stop_token>
#include <vector>

namespace prunescope {

/// What a method offers to the worker, the history and the exports.
class Trainer {
public:
    Trainer() = default;
    virtual ~Trainer() = default;
    Trainer(const Trainer&) = delete;
    Trainer& operator=(const Trainer&) = delete;

    /// One iteration, wholly or (throwing Cancelled) not at all.
    virtual void step(const std::stop_token& stop) = 0;
    virtual bool converged() const = 0;

    virtual Record record() const = 0;
    /// The sources of every `rowStep`th row, in the model's own order.
    virtual Frame frame(Index rowStep) const = 0;

    /// The model's value for every cell, laid out and scaled as Dataset::values is.
    virtual std::vector<double> reconstruction() const = 0;
    /// The method's own entries in summary.json.
    virtual QJsonObject summary() const = 0;
    /// The method's own entries in model.json, with the sources in the given order.
    virtual QJsonObject model(const std::vector<Index>& sourceOrder) const = 0;
};

} // namespace prunescope
