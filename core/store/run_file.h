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

enum class PageId { Plots, Units, Weights, Network, Sources, Fit, Compare };

/// What the user has chosen to colour the map by.
struct MapColour {
    std::optional<Index> column{}; ///< among all the table's
};

/// Where the window stood.
struct SavedView {
    Index run = 0;
    std::optional<int> iteration{}; ///< if it was rewound
    PageId page = PageId::Plots;
    Selection selection{};
    std::vector<Index> markedRows{};
    std::vector<RunSummary> compared{}; ///< the oldest first. Only those of this table are saved.
    Sweep sweep{};
    QStringList names{}; ///< of the runs, if there are tries
    int triesMade = 0;
    std::optional<MapColour> mapColour{}; ///< if none was chosen, the map makes a guess
};

/// Hands a run to the function, and holds it still meanwhile.
using RunAccess = std::function<void(const std::function<void(const Run&)>&)>;

/// What goes into a saved run. The original run comes first, and then its tries.
struct Saving {
    SavedData data;
    std::vector<RunAccess> runs;
    SavedView view{};
    /// The room for the moments. By default it is what the rest leaves of usualFileBytes.
    std::optional<Index> momentBytes{};
    /// Whether the records keep every digit that history.csv has, however large that makes the file.
    bool keepsExactHistory = false;
    /// The history.csv of the run that this one goes on from, for writeIterations.
    QString earlierHistory{};
    /// These are not rounded, unless they are large.
    std::vector<std::shared_ptr<const Snapshot>> onShow{};

    /// Calls `use` with the runs, while all are held still.
    void hold(const std::function<void(std::span<const Run* const>)>& use) const;
};

struct RunFile {
    SavedData data;
    std::vector<Run> runs;
    SavedView view;
};

inline constexpr auto runFileSuffix = "prunescope";

/// By its first bytes or, since those may be what is damaged, by its name.
bool isRunFile(const QString& path);

/// The most that a run on a table of so many numbers takes, with up to two tries. A large one that has not
/// finished also holds its optimiser's memory.
Index usualFileBytes(const Table& cells);

/// The file appears whole or not at all. Throws std::runtime_error or Cancelled.
void writeRunFile(const Saving& saving, const QString& path, const Progress& progress = {});
/// What that file would hold.
QByteArray runFileBytes(const Saving& saving, const Progress& progress = {});

/// A run that was stopped comes back ready to go on. Throws InputError, which names the file, or Cancelled.
RunFile readRunFile(const QString& path, const Progress& progress = {});
RunFile readRunBytes(QByteArray bytes, const Progress& progress = {});

inline RunAccess accessTo(const Run& run) {
    return [&run](const auto& use) { use(run); };
}

} // namespace prunescope
