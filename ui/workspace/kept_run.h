#pragma once

#include "core/store/run_file.h"

#include <QDateTime>

#include <mutex>

namespace prunescope::ui {

/// An unsaved run that is kept safe: in a file or, for as long as that cannot be written, in memory.
class KeptRun {
public:
    /// What the user knows it by.
    struct Label {
        QString table;
        QString answer{}; ///< empty if it is not known
        QDateTime time{};
        bool isExample = false;
    };

    /// With no `saving`, the file is there already.
    KeptRun(Label label, QString path, std::optional<Saving> saving = {})
        : label_(std::move(label)), path_(std::move(path)), saving_(std::move(saving)) {}

    const Label& label() const { return label_; }
    const QString& path() const { return path_; }

    // These may take a while, and so are not for the GUI thread.

    /// Writes the file, unless it is there. If that throws, it can be tried again.
    void store(const std::stop_token& stop);
    RunFile read(const Progress& progress);

private:
    Label label_;
    QString path_;
    std::mutex mutex_;
    std::optional<Saving> saving_;
    QByteArray bytes_; ///< which the disk has refused
};

} // namespace prunescope::ui
