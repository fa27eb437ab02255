#pragma once

#include "core/base/progress.h"
#include "core/store/fields.h"

#include <QIODevice>

// The outside of a saved run: the signature, the version, a body of sections, the body's length and its
// CRC-32. A section is one CBOR map in one Zstandard frame.
namespace prunescope {

inline constexpr QByteArrayView runSignature = "\x89PRUNESCOPE\n";
inline constexpr quint32 formatVersion = 3;

using ByteSink = std::function<void(QByteArrayView)>;

enum class Compression {
    Quick, ///< for numbers at full precision, which hardly shrink
    Tight
};

/// Sends a section, whose fields `list` names, to the sink piece by piece. onBytes(count) is told of the
/// bytes that have gone in so far, and may throw.
void packSection(const std::function<void(Fields&)>& list, Fields::Shared& shared, Compression compression,
                 const ByteSink& sink, const std::function<void(Index)>& onBytes = {});

class ContainerWriter {
public:
    explicit ContainerWriter(ByteSink sink);

    /// For the sections.
    ByteSink body();
    Index bodyBytes() const { return length_; }
    void finish() const;

private:
    ByteSink sink_;
    qint64 length_ = 0;
    quint32 checksum_ = 0;
};

/// Its functions throw InputError or Cancelled.
class ContainerReader {
public:
    /// Checks the whole file, which must be able to seek and must outlive it.
    ContainerReader(QIODevice& file, const Progress& progress);

    quint32 version() const { return version_; }
    QCborMap nextSection();
    /// It takes no memory.
    void skipSection();
    /// As it is, for a format that has no sections.
    QByteArray wholeBody();

private:
    void unpackSection(const ByteSink& sink);

    QIODevice& file_;
    Progress progress_;
    quint32 version_ = 0;
    qint64 length_ = 0;
};

} // namespace prunescope
