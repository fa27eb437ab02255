#pragma once

#include "core/table/source.h"
#include "core/table/table.h"

#include <QObject>
#include <QTimer>

class QThreadPool;

namespace prunescope::ui {

/// A table, and how it came to be, so that any step can be taken again in another way.
struct Import {
    QString path{};                 ///< of a file
    std::optional<Source> source{}; ///< an example has none
    Format format = Format::Text;
    QStringList sheets{};
    ReadOptions options{};
    std::shared_ptr<const Table> cells{}; ///< as read; null if that failed
    std::shared_ptr<const Table> table{}; ///< with the choices made
};

/// Brings an Import up to date with its options, off the GUI thread. Destroying it cancels the work.
class Importer : public QObject {
    Q_OBJECT

public:
    Importer(Import start, QThreadPool& pool);
    ~Importer() override;

    /// The file is read again only if the dialect has changed.
    void setOptions(const ReadOptions& options);
    /// Calls change(options) on a copy, and sets that.
    void edit(const auto& change) {
        ReadOptions options = options_;
        change(options);
        setOptions(options);
    }

    /// The newest, which `result` lags behind while it is busy.
    const ReadOptions& options() const { return options_; }
    /// If a choice is refused, its table is the last good one.
    const Import& result() const { return result_; }
    /// Why it cannot be trained on; empty if it can.
    const QString& failure() const { return failure_; }
    bool isBusy() const { return job_ != nullptr; }

signals:
    void progressed(double share);
    /// The work has begun or ended.
    void changed();

private:
    struct Job;
    void begin();
    void collect();

    QThreadPool& pool_;
    ReadOptions options_;
    Import result_;
    QString failure_;
    std::shared_ptr<Job> job_;
    std::stop_source stop_;
    QTimer poll_;
};

} // namespace prunescope::ui
