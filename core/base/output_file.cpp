#include "core/base/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace prunescope {

WriteError::WriteError(const QString& path, const QString& cause)
    : std::runtime_error(("Cannot write " + path + ": " + cause + '.').toStdString()) {}

WriteError::WriteError(const QString& path)
    : WriteError(path, QString::fromLocal8Bit(std::generic_category().message(errno).c_str())) {}

OutputFile::OutputFile(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly)) {
        throw WriteError(path, file_.errorString());
    }
}

void OutputFile::write(QByteArrayView bytes) {
    check(file_.write(bytes.data(), bytes.size()) == bytes.size());
}

void OutputFile::sync() {
    // A network disk, or one that is over its quota, may report a failure only now. EINVAL means that the
    // file system has nothing to sync.
    check(file_.flush() && (fsync(file_.handle()) == 0 || errno == EINVAL));
}

void OutputFile::commit() {
    sync(); // QSaveFile ignores the results of its own last flush and sync
    check(file_.commit());
}

void OutputFile::check(bool succeeded) const {
    if (!succeeded) {
        throw WriteError(file_.fileName()); // Qt has only "Unknown error" for a write that was cut short
    }
}

void writeWhole(QByteArrayView bytes, const QString& path) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace prunescope
