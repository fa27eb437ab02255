#pragma once

#include "core/analyse/application.h"
#include "core/store/destination.h"
#include "core/store/run_file.h"

#include <QStringList>

namespace prunescope {

inline constexpr auto runFileName = "run.prunescope";

/// The names of the files that exportResults writes, and of exportApplication's.
QStringList exportedFiles();
QStringList appliedFiles();

// These write into an existing folder. They throw std::runtime_error if a file cannot be written.

/// The saved run, and the results of the run that its view shows.
void exportResults(const Saving& saving, const QString& folder, const Progress& progress = {});
/// Those results alone.
void exportRun(const Run& run, const QString& folder, const Progress& progress = {});
void exportApplication(const Application& applied, const QString& folder, const Progress& progress = {});

/// These rows of the table, with their sources. It throws likewise, and if the frame lacks some rows.
void exportRows(const Table& table, const Frame& frame, std::span<const Index> rows, const QString& path,
                const Progress& progress = {});

} // namespace prunescope
