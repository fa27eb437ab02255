#pragma once

#include <QFileInfo>
#include <QSettings>

namespace prunescope::ui {

/// The newest first.
inline QStringList recentFiles() {
    return QSettings().value("recentFiles").toStringList();
}

inline void rememberFile(const QString& path) {
    constexpr int most = 8;
    if (const QFileInfo file(path); file.isFile()) {
        QStringList paths = QStringList(file.absoluteFilePath()) + recentFiles();
        paths.removeDuplicates();
        QSettings().setValue("recentFiles", paths.mid(0, most));
    }
}

} // namespace prunescope::ui
