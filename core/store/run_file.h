#pragma once

#include "core/analyse/run_summary.h"
#include "core/analyse/sweep.h"
#include "core/base/progress.h"
#include "core/run/run.h"
#include "core/store/selection.h"

namespace prunescope {

/// The table of a saved run, and how it came to be.
struct SavedData {
    ReadOptions options{};
    std::shared_ptr<const Table> cells{}; ///< as read
    std::shared_ptr<const Table> table{}; ///< with the choices made
    bool isFromFile = false; ///< which has the table's name. Its folder is nobody else's business.
    QString lookFor{};       ///< in an example
};

/// Where the window stood.
struct SavedView {
    Index run = 0;
    std::optional<int> iteration{}; ///< if it was rewound
    int page = 0;
    Selection selection{};
    std::vector<Index> markedRows{};
    std::vector<RunSummary> compared{}; ///< the oldest first
    Sweep sweep{};
    QStringList names{}; ///< of the runs, if there are tries
    int triesMade = 0;
};

/// Hands a run to the function, and holds it still meanwhile.
using RunAccess = std::function<void(const std::function<void(const Run&)>&)>;

/// What goes into a saved run. The original run comes first, and then its tries.
struct Saving {
    SavedData data;
    std::vector<RunAccess> runs;
    SavedView view{};
    /// Thins each run's moments down to this, to be quick.
    std::optional<Index> mostHistoryBytes{};
};

struct RunFile {
    SavedData data;
    std::vector<Run> runs;
    SavedView view;
};

inline constexpr auto runFileSuffix = "prunescope";

/// By its first bytes or, since those may be what is damaged, by its name.
bool isRunFile(const QString& path);

/// The file appears whole or not at all. Throws std::runtime_error or Cancelled.
void writeRunFile(const Saving& saving, const QString& path, const Progress& progress = {});

/// A run that was stopped comes back ready to go on. Throws InputError, which names the file, or Cancelled.
RunFile readRunFile(const QString& path, const Progress& progress = {});

inline RunAccess accessTo(const Run& run) {
    return [&run](const auto& use) { use(run); };
}

} // namespace prunescope
