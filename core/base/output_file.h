#pragma once

#include <QSaveFile>

#include <stdexcept>

namespace prunescope {

/// It names the path and the cause.
class WriteError : public std::runtime_error {
public:
    WriteError(const QString& path, const QString& cause);
    /// The cause is that of the system call that has just failed.
    explicit WriteError(const QString& path);
};

/// A file that appears whole or not at all. Failures throw WriteError.
class OutputFile {
public:
    explicit OutputFile(const QString& path);
    void write(QByteArrayView bytes);
    /// Returns once what has been written is on the disk.
    void sync();
    void commit();

private:
    void check(bool succeeded) const;

    QSaveFile file_;
};

void writeWhole(QByteArrayView bytes, const QString& path);

} // namespace prunescope
