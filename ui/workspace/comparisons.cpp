#include "ui/workspace/comparisons.h"

namespace prunescope::ui {

void Comparisons::add(const RunSummary& summary, std::size_t tableKey) {
    const auto same =
        std::ranges::find_if(runs_, [&](const Entry& entry) { return entry.summary.repeats(summary); });
    const int number = same == runs_.end() ? ++added_ : same->number;
    std::erase_if(runs_, [number](const Entry& entry) { return entry.number == number; });
    const Index data = std::ranges::find(dataKeys_, summary.dataKey) - dataKeys_.begin();
    dataKeys_.resize(std::max(std::ssize(dataKeys_), data + 1), summary.dataKey);
    const QString letter =
        QChar(static_cast<int>('A' + data % 26)) + (data < 26 ? QString() : QString::number(data / 26));
    runs_.insert(runs_.begin(), {number, letter, summary, tableKey});
    runs_.resize(std::min(mostRuns, std::ssize(runs_)));
    emit changed();
}

void Comparisons::startSweep(const Sweep& sweep, const std::shared_ptr<const Table>& table,
                             const Settings& settings) {
    std::exchange(stop_, {}).request_stop();
    sweep_ = sweep;
    isSweeping_ = true;
    pool_.start([this, sweep = sweep, table, settings, stop = stop_.get_token()]() mutable {
        for (QString failure; !sweep.isDone() && failure.isEmpty();) {
            try {
                sweep.extend(table, settings, stop);
            } catch (const std::exception& error) {
                failure = error.what();
            }
            QMetaObject::invokeMethod(this, [this, sweep, failure, stop] {
                if (stop.stop_requested()) {
                    return;
                }
                sweep_ = sweep;
                isSweeping_ = !sweep.isDone() && failure.isEmpty();
                emit changed();
                if (!failure.isEmpty()) {
                    emit failed(failure);
                }
            });
        }
    });
    emit changed();
}

void Comparisons::cancelSweep() {
    stop_.request_stop();
    if (std::exchange(isSweeping_, false)) {
        emit changed();
    }
}

void Comparisons::replaceSweep(const Sweep& sweep) {
    cancelSweep();
    sweep_ = sweep;
    emit changed();
}

} // namespace prunescope::ui
