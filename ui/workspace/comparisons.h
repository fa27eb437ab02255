#pragma once

#include "core/analyse/run_summary.h"
#include "core/analyse/sweep.h"

#include <QObject>
#include <QThreadPool>

namespace prunescope::ui {

/// The runs that have ended since the program began, and the latest sweep.
class Comparisons : public QObject {
    Q_OBJECT

public:
    static constexpr Index mostRuns = 50;

    struct Entry {
        int number = 0;
        QString dataLetter; ///< the same for runs whose costs can be compared
        RunSummary summary;
        std::size_t tableKey = 0; ///< the same for runs on one table, whatever was chosen of it
    };

    ~Comparisons() override { cancelSweep(); }

    /// The oldest makes room. A run that repeats another takes its place.
    void add(const RunSummary& summary, std::size_t tableKey);
    /// The newest first.
    const std::vector<Entry>& runs() const { return runs_; }

    /// Trains off the GUI thread, in place of any earlier sweep.
    void startSweep(const Sweep& sweep, const std::shared_ptr<const Table>& table, const Settings& settings);
    /// The points so far stay.
    void cancelSweep();
    void replaceSweep(const Sweep& sweep);
    const Sweep& sweep() const { return sweep_; }
    bool isSweeping() const { return isSweeping_; }

signals:
    void changed();
    void failed(const QString& message);

private:
    std::vector<Entry> runs_;
    int added_ = 0;
    std::vector<std::size_t> dataKeys_; ///< in the order of their letters
    Sweep sweep_;
    bool isSweeping_ = false;
    std::stop_source stop_;
    QThreadPool pool_; ///< last, so that its job ends before the rest goes
};

} // namespace prunescope::ui
