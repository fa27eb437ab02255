#pragma once

#include "core/base/progress.h"
#include "core/run/run.h"

namespace prunescope {

/// A run's network, held fixed, on rows that it has not seen.
struct Application {
    /// The columns that the model knows are used, and the others are labels. Its notes say what is absent.
    Table table;
    Frame frame;          ///< with these rows' sources
    Table reconstruction; ///< of every column of the model's
    Table guesses{};      ///< the same columns, for the gaps; none if there are no gaps
    std::vector<double> scores{};
    double threshold = 0;                    ///< the training rows' 99th percentile
    std::vector<QStringList> worstColumns{}; ///< of each row, the worst first

    bool isUnusual(Index row) const { return scores[row] > threshold; }
    /// "3 of 200 rows are unusual."
    QString verdict() const;
    /// The table with its gaps filled, and with the model's columns that it lacked.
    Table filled() const;
};

/// A file of the same kind as the run's own is read as that was, unless `asked` says how to.
ReadOptions optionsForNewRows(ReadOptions asked, const QString& path, const ReadOptions& training,
                              const QString& trainingName);

/// `cells` is a table as it was read. Its columns are matched by name. Throws InputError or Cancelled.
Application applyTo(const Run& run, Table cells, const Choices& choices, const Progress& progress = {});

} // namespace prunescope
