#include "core/store/destination.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/text.h"

#include <QDir>
#include <QStorageInfo>
#include <QTemporaryFile>

namespace prunescope {

void prepareFolder(const Destination& destination, const QStringList& names, double bytes) {
    const QString& folder = destination.folder;
    for (const QString& name : names) {
        const QFileInfo file(QDir(folder), name);
        if (file.exists() && std::ranges::any_of(destination.inputs, [&](const QString& input) {
                return file == QFileInfo(input);
            })) {
            throw InputError("The results would replace the input, " + file.filePath() +
                             ". Choose another folder.");
        }
        if (file.isDir()) {
            throw InputError(file.filePath() + " is a folder, where a file of results belongs.");
        }
    }
    for (const QString& name : names) {
        if (const QFileInfo file(QDir(folder), name); file.exists() && !destination.overwrite) {
            throw InputError(file.filePath() + " exists. " + destination.remedy);
        }
    }
    if (folder.isEmpty() || !QDir().mkpath(folder)) {
        throw InputError("Cannot create the folder " + quotedText(folder) + '.');
    }
    if (QTemporaryFile probe(QDir(folder).filePath("probe")); !probe.open()) {
        throw InputError("Cannot write in " + folder + ": " + probe.errorString() + '.');
    }
    if (const auto room = static_cast<double>(QStorageInfo(folder).bytesAvailable());
        room >= 0 && room < bytes) {
        throw std::runtime_error(("The results need about " + fixedText(std::ceil(bytes / 1e6)) +
                                  " MB, and the disk of " + folder + " has " +
                                  fixedText(std::floor(room / 1e6)) + " MB free.")
                                     .toStdString());
    }
}

void writeAnew(const QString& folder, const QStringList& names, double bytes,
               const std::function<void()>& write) {
    const bool isNew = !QFileInfo::exists(folder);
    prepareFolder({folder}, names, bytes);
    try {
        write();
    } catch (const Cancelled&) {
        for (const QString& name : names) {
            QDir(folder).remove(name);
        }
        if (isNew) {
            QDir().rmdir(folder);
        }
        throw;
    }
}

double exportBytes(const Table& table, const Settings& settings) {
    // A cell is 20 bytes of reconstruction and 8 in the saved run, and a source is in three files.
    const Index perRow =
        28 * std::ssize(table.withRole(Role::Used)) +
        (specOf(settings.method).isAutoencoder ? 10 * settings.units : 100 * settings.sources);
    return static_cast<double>(table.rows * perRow) + 1e6;
}

} // namespace prunescope
