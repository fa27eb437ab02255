#pragma once

#include "core/run/run.h"

#include <QStringList>

namespace prunescope {

/// The names of the files that exportRun writes.
QStringList exportedFiles();

/// Writes the run's results into an existing folder. Throws std::runtime_error if a file cannot be written.
void exportRun(const Run& run, const QString& folder);

} // namespace prunescope
