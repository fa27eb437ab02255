#pragma once

#include "core/base/progress.h"

#include <QByteArray>
#include <QString>

#include <memory>

class QIODevice;
class QTemporaryFile;

namespace prunescope {

enum class Format { Text, Workbook, Matlab, NumPy };

/// The bytes of a table, which can be read any number of times, on any thread.
class Source {
public:
    /// "-" is standard input. That and other pipes are copied to a temporary file. Throws InputError or
    /// Cancelled.
    static Source ofFile(const QString& path, const Progress& progress = {});
    static Source ofBytes(QByteArray bytes, const QString& name = "the table");

    const QString& name() const { return name_; }
    /// Empty when the bytes are in memory.
    const QString& path() const { return path_; }

    /// These throw InputError.
    std::unique_ptr<QIODevice> open() const;
    /// By its first bytes, since names often mislead.
    Format format() const;

private:
    QString name_;
    QString path_;
    QByteArray bytes_;
    std::shared_ptr<QTemporaryFile> copy_;
};

/// Up to `count` more bytes; none at the end. Throws InputError.
QByteArray readSome(QIODevice& device, qint64 count);

} // namespace prunescope
