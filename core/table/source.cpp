#include "core/table/source.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/table_limits.h"

#include <QBuffer>
#include <QFileInfo>
#include <QTemporaryFile>

namespace prunescope {
namespace {

void requireSize(qint64 bytes) {
    if (bytes > limits::fileBytes) {
        throw InputError("The file is larger than the limit of " + fixedText(limits::fileBytes / 1e9) +
                         " GB. Use a sample of its rows.");
    }
}

std::shared_ptr<QTemporaryFile> copyOf(QFile& pipe, const Progress& progress) {
    auto copy = std::make_shared<QTemporaryFile>();
    bool isGood = copy->open();
    for (QByteArray bytes; isGood && !(bytes = readSome(pipe, 1 << 16)).isEmpty();) {
        progress.reach(0);
        requireSize(copy->pos());
        isGood = copy->write(bytes) == bytes.size();
    }
    if (!isGood || !copy->flush()) {
        throw std::runtime_error(
            "Cannot copy the input to a temporary file: " + copy->errorString().toStdString() + '.');
    }
    return copy;
}

} // namespace

QByteArray readSome(QIODevice& device, qint64 count) {
    QByteArray bytes(count, Qt::Uninitialized);
    const qint64 read = device.read(bytes.data(), count);
    if (read < 0) {
        throw InputError(device.errorString() + '.');
    }
    bytes.truncate(read);
    return bytes;
}

Source Source::ofFile(const QString& path, const Progress& progress) {
    const bool isStandardInput = path == "-";
    if (QFileInfo(path).isDir()) {
        throw InputError("This is a folder, not a table.");
    }
    QFile file(path);
    if (!(isStandardInput ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly))) {
        throw InputError(file.errorString() + '.');
    }
    Source source;
    source.name_ = isStandardInput ? "standard input" : QFileInfo(path).fileName();
    source.path_ = path;
    if (isStandardInput || file.isSequential()) {
        source.copy_ = copyOf(file, progress);
        source.path_ = source.copy_->fileName();
    }
    return source;
}

Source Source::ofBytes(QByteArray bytes, const QString& name) {
    Source source;
    source.name_ = name;
    source.bytes_ = std::move(bytes);
    return source;
}

std::unique_ptr<QIODevice> Source::open() const {
    std::unique_ptr<QIODevice> device;
    if (path_.isEmpty()) {
        auto buffer = std::make_unique<QBuffer>();
        buffer->setData(bytes_);
        device = std::move(buffer);
    } else {
        device = std::make_unique<QFile>(path_);
    }
    if (!device->open(QIODevice::ReadOnly)) {
        throw InputError(device->errorString() + '.');
    }
    requireSize(device->size());
    return device;
}

Format Source::format() const {
    const QByteArray start = readSome(*open(), 128);
    if (start.startsWith("\xD0\xCF\x11\xE0")) {
        throw InputError(
            "This is an old .xls workbook, or one with a password. Save it as .xlsx, without one.");
    }
    if (start.startsWith("\x1F\x8B")) {
        throw InputError("The file is compressed with gzip. Unpack it first.");
    }
    if (start.startsWith("PK\x03\x04")) {
        return Format::Workbook;
    }
    if (start.startsWith("\x93NUMPY")) {
        return Format::NumPy;
    }
    // Version 4 has no signature, and Matlab also saves plain text as .mat.
    const bool isMatlab = (start.startsWith("MATLAB ") && start.contains("MAT-file")) ||
                          (name_.endsWith(".mat", Qt::CaseInsensitive) && start.left(4).contains('\0'));
    return isMatlab && !path_.isEmpty() ? Format::Matlab : Format::Text;
}

} // namespace prunescope
