#include "core/store/container.h"

#include "core/base/input_error.h"

#include <QtEndian>
#include <zlib.h>
#include <zstd.h>

namespace prunescope {
namespace {

constexpr Index headBytes = runSignature.size() + 4;
constexpr Index tailBytes = 8 + 4;
constexpr Index pieceBytes = 1 << 18;

template <typename Number>
QByteArray bytesOf(Number number) {
    QByteArray bytes(sizeof(Number), 0);
    qToLittleEndian(number, bytes.data());
    return bytes;
}

quint32 checksumOf(QByteArrayView bytes, quint32 before) {
    // zlib starts afresh at a null pointer.
    return bytes.isEmpty() ? before
                           : static_cast<quint32>(
                                 crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// Compresses what the CBOR writer makes. That writer is C, which an exception must not cross.
class Compressor : public QIODevice {
public:
    Compressor(Compression compression, ByteSink sink, std::function<void(Index)> onBytes)
        : sink_(std::move(sink)), onBytes_(std::move(onBytes)) {
        ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel,
                               compression == Compression::Quick ? -1 : 1);
        QIODevice::open(WriteOnly | Unbuffered);
    }

    /// Ends the frame, or throws what went wrong on the way.
    void finish() {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
        compress({}, ZSTD_e_end);
    }

private:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }

    qint64 writeData(const char* data, qint64 size) override {
        try {
            if (!failure_) {
                compress({data, size}, ZSTD_e_continue);
            }
        } catch (...) {
            failure_ = std::current_exception();
        }
        return size;
    }

    void compress(QByteArrayView bytes, ZSTD_EndDirective directive) {
        ZSTD_inBuffer in{bytes.data(), static_cast<std::size_t>(bytes.size()), 0};
        for (bool isDone = false; !isDone;) {
            ZSTD_outBuffer out{buffer_.data(), static_cast<std::size_t>(buffer_.size()), 0};
            const std::size_t left = ZSTD_compressStream2(context_.get(), &out, &in, directive);
            if (ZSTD_isError(left) != 0) {
                throw std::runtime_error(std::string("Cannot compress the run: ") + ZSTD_getErrorName(left));
            }
            if (out.pos > 0) {
                sink_(QByteArrayView(buffer_).first(static_cast<Index>(out.pos)));
                onBytes_ ? onBytes_(taken_ + static_cast<Index>(in.pos)) : void();
            }
            isDone = directive == ZSTD_e_end ? left == 0 : in.pos == in.size;
        }
        taken_ += bytes.size();
    }

    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    QByteArray buffer_{pieceBytes, Qt::Uninitialized};
    ByteSink sink_;
    std::function<void(Index)> onBytes_;
    Index taken_ = 0;
    std::exception_ptr failure_;
};

} // namespace

void packSection(const std::function<void(Fields&)>& list, Fields::Shared& shared, Compression compression,
                 const ByteSink& sink, const std::function<void(Index)>& onBytes) {
    Compressor compressor(compression, sink, onBytes);
    QCborStreamWriter writer(&compressor);
    Fields fields(writer, shared);
    writer.startMap();
    list(fields);
    writer.endMap();
    compressor.finish();
}

ContainerWriter::ContainerWriter(ByteSink sink) : sink_(std::move(sink)) {
    sink_(runSignature.toByteArray() + bytesOf(formatVersion));
}

ByteSink ContainerWriter::body() {
    return [this](QByteArrayView bytes) {
        sink_(bytes);
        length_ += bytes.size();
        checksum_ = checksumOf(bytes, checksum_);
    };
}

void ContainerWriter::finish() const {
    sink_(bytesOf(length_) + bytesOf(checksum_));
}

ContainerReader::ContainerReader(QIODevice& file, const Progress& progress)
    : file_(file), progress_(progress.part(0.2, 1)), length_(file.size() - headBytes - tailBytes) {
    const QByteArray head = file.read(headBytes);
    if (!runSignature.startsWith(head.left(runSignature.size()))) {
        throw InputError("It is not a saved run.");
    }
    version_ = head.size() == headBytes ? qFromLittleEndian<quint32>(head.data() + runSignature.size()) : 0;
    if (version_ > formatVersion) {
        throw InputError(QString("It was saved by a newer prunescope, in format %1. This one reads up to "
                                 "format %2, so update it.")
                             .arg(version_)
                             .arg(formatVersion));
    }
    const QByteArray tail =
        length_ > 0 && file.seek(headBytes + length_) ? file.read(tailBytes) : QByteArray();
    if (tail.size() != tailBytes || qFromLittleEndian<qint64>(tail.data()) != length_) {
        throw InputError("It is cut off, or its length has changed. Copy it again from where it was saved.");
    }
    file.seek(headBytes);
    quint32 checksum = 0;
    for (Index done = 0; done < length_; done += pieceBytes) {
        progress.part(0, 0.2).reach(done, length_);
        checksum = checksumOf(file.read(std::min<Index>(pieceBytes, length_ - done)), checksum);
    }
    if (checksum != qFromLittleEndian<quint32>(tail.data() + 8)) {
        throw InputError("It is damaged: its contents do not match their checksum. Copy it again from where "
                         "it was saved.");
    }
    file.seek(headBytes);
}

void ContainerReader::unpackSection(const ByteSink& sink) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    QByteArray piece;
    QByteArray buffer(pieceBytes, Qt::Uninitialized);
    ZSTD_inBuffer in{};
    for (std::size_t left = 1; left > 0;) {
        if (in.pos == in.size) {
            piece = file_.read(pieceBytes);
            in = {piece.data(), static_cast<std::size_t>(piece.size()), 0};
        }
        ZSTD_outBuffer out{buffer.data(), static_cast<std::size_t>(buffer.size()), 0};
        left = ZSTD_decompressStream(context.get(), &out, &in);
        Fields::require(ZSTD_isError(left) == 0 && !piece.isEmpty(), "a section");
        sink(QByteArrayView(buffer).first(static_cast<Index>(out.pos)));
        progress_.reach(file_.pos() - static_cast<Index>(in.size - in.pos), file_.size());
    }
    file_.seek(file_.pos() - static_cast<Index>(in.size - in.pos)); // back to where the next begins
}

QCborMap ContainerReader::nextSection() {
    QByteArray bytes;
    unpackSection([&](QByteArrayView piece) { bytes += piece; });
    return QCborValue::fromCbor(bytes).toMap();
}

void ContainerReader::skipSection() {
    unpackSection([](QByteArrayView) {});
}

QByteArray ContainerReader::wholeBody() {
    return file_.read(length_);
}

} // namespace prunescope
