#include "core/store/destination.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/store/container.h"
#include "core/store/exports.h"

#include <QStorageInfo>
#include <QTemporaryFile>

#include <filesystem>

namespace prunescope {

namespace {

bool startsWith(const QString& path, const QByteArray& bytes) {
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(bytes.size()) == bytes;
}

/// The files of each command that has left its mark here. Another's name alone may be that of a user's own
/// file.
QStringList earlierResultsIn(const QDir& folder) {
    const bool hasFit = startsWith(folder.filePath(runFileName), runSignature.toByteArray()) ||
                        startsWith(folder.filePath("units.csv"), "unit,in_use,");
    const bool hasApplied = startsWith(folder.filePath("scores.csv"), "row,score,unusual,");
    return (hasFit ? exportedFiles() : QStringList()) + (hasApplied ? appliedFiles() : QStringList());
}

} // namespace

ResultFolder::ResultFolder(Destination destination, QStringList names, double bytes)
    : destination_(std::move(destination)), names_(std::move(names)), folder_(destination_.folder),
      isNew_(!folder_.exists()), lock_(folder_.filePath(".prunescope.lock")) {
    const QString& path = destination_.folder;
    if (path.isEmpty() || !QDir().mkpath(path)) {
        throw InputError("Cannot create the folder " + quotedText(path) + '.');
    }
    if (QTemporaryFile probe(folder_.filePath("probe")); !probe.open()) {
        throw InputError("Cannot write in " + path + ": " + probe.errorString() + '.');
    }
    // A lock that a killed process has left is taken over.
    if (!lock_.tryLock() && lock_.error() == QLockFile::LockFailedError) {
        throw InputError("Another prunescope is writing its results in " + path +
                         ". Wait for it, or choose another folder.");
    }
    requireFreeNames();
    requireRoom(bytes);
}

ResultFolder::~ResultFolder() {
    lock_.unlock();
    if (isNew_) {
        QDir().rmdir(destination_.folder);
    }
}

bool ResultFolder::isInput(const QString& name) const {
    return std::ranges::any_of(destination_.inputs, [&](const QString& input) {
        std::error_code absent;
        return std::filesystem::equivalent(
            QFile::encodeName(input == "-" ? "/dev/stdin" : input).toStdString(),
            QFile::encodeName(folder_.filePath(name)).toStdString(), absent);
    });
}

void ResultFolder::requireFreeNames() const {
    for (const QString& name : names_) {
        if (isInput(name)) {
            throw InputError("The results would replace the input, " + folder_.filePath(name) +
                             ". Choose another folder.");
        }
        if (QFileInfo(folder_, name).isDir()) {
            throw InputError(folder_.filePath(name) + " is a folder, where a file of results belongs.");
        }
    }
    for (const QString& name : names_) {
        if (folder_.exists(name) && !destination_.overwrite) {
            throw InputError(folder_.filePath(name) + " exists. " + destination_.remedy);
        }
    }
}

void ResultFolder::requireRoom(double bytes) const {
    if (const auto room = static_cast<double>(QStorageInfo(folder_).bytesAvailable());
        room >= 0 && room < bytes) {
        throw std::runtime_error(("The results need about " + fixedText(std::ceil(bytes / 1e6)) +
                                  " MB, and the disk of " + destination_.folder + " has " +
                                  fixedText(std::floor(room / 1e6)) + " MB free.")
                                     .toStdString());
    }
}

void ResultFolder::removeEarlierResults(const QStringList& kept) const {
    const QStringList earlier = destination_.overwrite ? names_ + earlierResultsIn(folder_) : QStringList();
    for (const QString& name : earlier) {
        if (!isInput(name) && !kept.contains(name)) {
            QFile::remove(folder_.filePath(name));
        }
    }
}

void writeAnew(const QString& folder, const QStringList& names, double bytes,
               const std::function<void()>& write) {
    const ResultFolder claimed({folder}, names, bytes);
    try {
        write();
    } catch (const Cancelled&) {
        for (const QString& name : names) {
            QDir(folder).remove(name);
        }
        throw;
    }
}

double exportBytes(const Table& table, const Settings& settings) {
    // A cell is 20 bytes of reconstruction and 8 in the saved run, and a source is in three files.
    const Index perRow =
        28 * std::ssize(table.withRole(Role::Used)) +
        (specOf(settings.method).isAutoencoder ? 10 * settings.units : 100 * settings.sources);
    return static_cast<double>(table.rows * perRow) + 5e6; // the history
}

} // namespace prunescope
