#pragma once

#include "core/run/settings.h"

namespace prunescope {

struct Destination {
    QString folder;
    QStringList inputs{};   ///< files that are never replaced
    bool overwrite = false; ///< earlier results
    QString remedy = "Choose another folder.";
};

/// Makes the folder, and throws unless files of these names and about this size in all can be written there.
void prepareFolder(const Destination& destination, const QStringList& names, double bytes = 0);

/// Prepares a folder that holds none of these files, and calls `write`. If that is cancelled, those that it
/// wrote are removed, so that they neither pass for results nor stand in the way of another try.
void writeAnew(const QString& folder, const QStringList& names, double bytes,
               const std::function<void()>& write);

/// Roughly, without the history. The settings must be resolved.
double exportBytes(const Table& table, const Settings& settings);

} // namespace prunescope
