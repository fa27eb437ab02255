#pragma once

#include "core/store/csv_exports.h"
#include "core/store/destination.h"
#include "core/store/run_file.h"

#include <QStringList>

namespace prunescope {

inline constexpr auto runFileName = "run.prunescope";
inline constexpr auto historyName = "history.csv";

/// The names of the files that exportResults writes, and of exportApplication's.
QStringList exportedFiles();
QStringList appliedFiles();

// These write into an existing folder. They throw WriteError or Cancelled.

/// What a request to stop does to an export.
enum class OnStop {
    Cancel,
    Hurry ///< it goes on, without the files and figures that take passes over every row
};

/// The saved run, and the results of the run that its view shows. The small files come first, and one that
/// fails does not keep the others from being written. Returns the names of those that a hurry has left out.
QStringList exportResults(const Saving& saving, const QString& folder, const Progress& progress = {},
                          OnStop onStop = OnStop::Cancel);
/// What the first run needs to go on and to write the results of an unbroken one: the saved run, and
/// history.csv.
void exportCheckpoint(const Saving& saving, const QString& folder);
void exportApplication(const Application& applied, const QString& folder, const Progress& progress = {});

} // namespace prunescope
