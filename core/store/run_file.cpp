#include "core/store/run_file.h"

#include "core/base/input_error.h"
#include "core/store/saved_fields.h"
#include "core/table/csv_writer.h"

#include <QFileInfo>
#include <QtEndian>
#include <zlib.h>

// The signature, the version, one CBOR map, that map's length and its CRC-32. The manual has the rest.
namespace prunescope {
namespace {

constexpr QByteArrayView signature = "\x89PRUNESCOPE\n";
constexpr quint32 formatVersion = 2;
constexpr Index headBytes = signature.size() + 4;
constexpr Index tailBytes = 8 + 4;

template <typename Number>
QByteArray bytesOf(Number number) {
    QByteArray bytes(sizeof(Number), 0);
    qToLittleEndian(number, bytes.data());
    return bytes;
}

quint32 checksumOf(QByteArrayView bytes, quint32 before = 0) {
    return static_cast<quint32>(crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// Passes what the CBOR writer makes on to the file. That writer is C, which an exception must not cross.
class Body : public QIODevice {
public:
    Body(OutputFile& file, Progress progress, Index expected)
        : file_(file), progress_(std::move(progress)), expected_(expected) {
        QIODevice::open(WriteOnly | Unbuffered);
    }

    /// Writes the tail, or throws what went wrong on the way.
    void finish() {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        pass(std::exchange(pending_, {}));
        file_.write(bytesOf(length_) + bytesOf(checksum_));
    }

private:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        constexpr Index enough = 1 << 16; // the checksum is slow on a few bytes at a time
        try {
            if (pending_.size() + size < enough) {
                pending_.append(data, size);
            } else if (!failure_) {
                pass(pending_);
                pending_.resize(0);
                pass(QByteArray::fromRawData(data, size));
            }
        } catch (...) {
            failure_ = std::current_exception();
        }
        return size;
    }

    void pass(const QByteArray& bytes) {
        progress_.reach(std::min<Index>(length_, expected_), expected_);
        file_.write(bytes);
        length_ += bytes.size();
        checksum_ = bytes.isEmpty() ? checksum_
                                    : checksumOf(bytes, checksum_); // zlib starts afresh at a null pointer
    }

    OutputFile& file_;
    Progress progress_;
    Index expected_;
    QByteArray pending_;
    qint64 length_ = 0;
    quint32 checksum_ = 0;
    std::exception_ptr failure_;
};

/// Roughly, for the progress bar.
Index expectedBytes(const Saving& saving) {
    Index bytes = 1 + 8 * saving.data.cells->rows * std::ssize(saving.data.cells->columns);
    for (const RunAccess& access : saving.runs) {
        access([&](const Run& run) {
            const Index moments = run.archive().bytes();
            bytes += std::min(moments, saving.mostHistoryBytes.value_or(moments)) + run.history().bytes() +
                     200 * run.table().rows * run.history().records().back().sourcesInUse();
        });
    }
    return bytes;
}

QByteArray bytesIn(const QString& path, const Progress& progress) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(file.errorString() + '.');
    }
    QByteArray bytes;
    bytes.reserve(file.size());
    for (QByteArray piece; !(piece = file.read(1 << 20)).isEmpty(); bytes += piece) {
        progress.reach(bytes.size(), std::max<Index>(file.size(), bytes.size() + piece.size()));
    }
    return bytes;
}

QCborMap contentsOf(const QByteArray& bytes) {
    if (!signature.startsWith(bytes.left(signature.size()))) {
        throw InputError("It is not a saved run.");
    }
    const Index length = bytes.size() - headBytes - tailBytes;
    if (const quint32 version = length > 0 ? qFromLittleEndian<quint32>(bytes.data() + signature.size()) : 0;
        version > formatVersion) {
        throw InputError(QString("It was saved by a newer prunescope, in format %1. This one reads up to "
                                 "format %2, so update it.")
                             .arg(version)
                             .arg(formatVersion));
    }
    if (length <= 0 || qFromLittleEndian<qint64>(bytes.end() - tailBytes) != length) {
        throw InputError("It is cut off, or its length has changed. Copy it again from where it was saved.");
    }
    const QByteArray body = QByteArray::fromRawData(bytes.data() + headBytes, length);
    if (checksumOf(body) != qFromLittleEndian<quint32>(bytes.end() - 4)) {
        throw InputError("It is damaged: its contents do not match their checksum. Copy it again from where "
                         "it was saved.");
    }
    return QCborValue::fromCbor(body).toMap();
}

} // namespace

bool isRunFile(const QString& path) {
    QFile file(path);
    return QFileInfo(path).suffix().toLower() == runFileSuffix ||
           (QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
            file.read(signature.size()) == signature);
}

void writeRunFile(const Saving& saving, const QString& path, const Progress& progress) {
    OutputFile file(path);
    file.write(signature.toByteArray() + bytesOf(formatVersion));
    Body body(file, progress, progress.show ? expectedBytes(saving) : 1);
    QCborStreamWriter writer(&body);
    Fields::Shared shared;
    Fields fields(writer, shared);
    writer.startMap();
    fields("data", saving.data)("view", saving.view);
    fields.groups("runs", std::ssize(saving.runs), [&](Fields& inner, Index i) {
        saving.runs[i]([&](const Run& run) { run.write(inner, saving.mostHistoryBytes); });
    });
    writer.endMap();
    body.finish();
    file.commit();
}

RunFile readRunFile(const QString& path, const Progress& progress) {
    try {
        Fields::Shared shared;
        shared.onNumbersRead = [stage = progress.part(0.6, 1),
                                total = std::max<Index>(1, QFileInfo(path).size()),
                                done = Index{0}](Index bytes) mutable {
            done += bytes;
            stage.reach(std::min(done, total), total);
        };
        Fields fields(contentsOf(bytesIn(path, progress.part(0, 0.3))), shared);
        RunFile file;
        fields("data", file.data)("view", file.view);
        fields.groups("runs", 0,
                      [&](Fields& inner, Index) { file.runs.push_back(Run::read(file.data.table, inner)); });
        Fields::require(file.view.run >= 0 && file.view.run < std::ssize(file.runs), "runs");
        return file;
    } catch (const InputError& error) {
        throw InputError("Cannot open " + path + ". " + error.what());
    }
}

} // namespace prunescope
