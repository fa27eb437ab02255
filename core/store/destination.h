#pragma once

#include "core/run/settings.h"

#include <QDir>
#include <QLockFile>

namespace prunescope {

struct Destination {
    QString folder;
    QStringList inputs{};   ///< files that are never replaced; "-" is standard input
    bool overwrite = false; ///< earlier results
    QString remedy = "Choose another folder.";
};

/// A folder that one command has to itself for its results, for as long as this lasts.
class ResultFolder {
public:
    /// Makes the folder, and throws unless files of these names and about this size in all can be written
    /// there.
    ResultFolder(Destination destination, QStringList names, double bytes = 0);
    /// A folder that it made goes again if nothing was written.
    ~ResultFolder();
    ResultFolder(const ResultFolder&) = delete;
    ResultFolder& operator=(const ResultFolder&) = delete;

    /// Call before the first file is written, so that results never mix. Those that are `kept` stay until
    /// they are replaced.
    void removeEarlierResults(const QStringList& kept = {}) const;

private:
    bool isInput(const QString& name) const;
    void requireFreeNames() const;
    void requireRoom(double bytes) const;

    Destination destination_;
    QStringList names_;
    QDir folder_;
    bool isNew_;
    QLockFile lock_;
};

/// Prepares a folder that holds none of these files, and calls `write`. If that is cancelled, those that it
/// wrote are removed, so that they neither pass for results nor stand in the way of another try.
void writeAnew(const QString& folder, const QStringList& names, double bytes,
               const std::function<void()>& write);

/// Roughly. The settings must be resolved.
double exportBytes(const Table& table, const Settings& settings);

} // namespace prunescope
