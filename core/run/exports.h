#pragma once

#include "core/run/run.h"

#include <QStringList>

namespace prunescope {

/// The names of the files that exportRun writes.
QStringList exportedFiles();

/// Makes the folder, and throws InputError unless the results can be written there. Earlier results are a
/// refusal too, ending in `remedy`, unless they may be overwritten.
void prepareFolder(const QString& folder, bool overwrite, const QString& remedy);

/// Writes the run's results into an existing folder. Throws std::runtime_error if a file cannot be written.
void exportRun(const Run& run, const QString& folder);

/// These rows of the table, with their sources. It throws likewise, and if the frame lacks some rows.
void exportRows(const Table& table, const Frame& frame, std::span<const Index> rows, const QString& path);

} // namespace prunescope
