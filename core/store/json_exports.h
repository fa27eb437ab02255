#pragma once

#include "core/base/progress.h"
#include "core/run/run.h"

#include <QJsonObject>

namespace prunescope {

// Each takes the run's frame. Those that write throw WriteError or Cancelled.

/// The entries of summary.json that are at hand.
QJsonObject summaryOf(const Run& run, const Frame& frame);
/// Adds those that take passes over every row.
void addMeasurements(QJsonObject& summary, const Run& run, const std::stop_token& stop);

/// Everything that was learnt.
void writeModel(const Run& run, const Frame& frame, const QString& path, const Progress& progress);

/// The plain network of the units and sources in use.
void writeNetwork(const Run& run, const Frame& frame, const QString& path);

} // namespace prunescope
