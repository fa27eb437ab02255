#pragma once

#include "core/analyse/application.h"

namespace prunescope {

// Each throws WriteError or Cancelled.

/// The frame must hold every row.
void writeSources(const Table& table, const Frame& frame, const QString& path, const Progress& progress);

/// These rows of the table, with their sources. It throws InputError if the frame lacks some rows.
void exportRows(const Table& table, const Frame& frame, std::span<const Index> rows, const QString& path,
                const Progress& progress = {});

/// The input with its gaps filled, and beside it the standard deviation of each filled cell.
void writeFilled(const Run& run, const QString& path, const QString& sdPath, const Progress& progress);

/// The frame must hold the dataset's shown rows, as the moments that it is compared with do.
void writeUnits(const Run& run, const Frame& frame, const QString& path);

/// A saved run may have rounded its records. `earlier` is the history.csv that was written with it, if there
/// is one, and gives their digits back.
void writeIterations(const Run& run, const Frame& frame, const QString& path, const QString& earlier);
void writeScores(const Application& applied, const QString& path);

} // namespace prunescope
