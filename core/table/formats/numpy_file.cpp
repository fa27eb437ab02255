#include "core/table/formats/numpy_file.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/formats/number_matrix.h"

#include <QFloat16>
#include <QIODevice>
#include <QRegularExpression>
#include <QtEndian>

#include <algorithm>
#include <map>

namespace prunescope {
namespace {

using Decode = double (*)(const char* bytes);

template <typename Stored, typename As = Stored>
double decode(const char* bytes) {
    return cellOf(static_cast<As>(qFromUnaligned<Stored>(bytes)));
}

Decode decoderOf(const QString& type) {
    static const std::map<QString, Decode> all{
        {"f8", decode<double>},  {"f4", decode<float>},   {"f2", decode<qfloat16, float>},
        {"i8", decode<qint64>},  {"i4", decode<qint32>},  {"i2", decode<qint16>},
        {"i1", decode<qint8>},   {"u8", decode<quint64>}, {"u4", decode<quint32>},
        {"u2", decode<quint16>}, {"u1", decode<quint8>},  {"b1", decode<quint8>}};
    const auto found = all.find(type);
    if (found == all.end()) {
        throw InputError("The array does not hold plain real numbers. Save it with .astype(float), or as CSV "
                         "if it has named fields.");
    }
    return found->second;
}

/// After the signature come the version, the header's length, and a Python dictionary as text.
QString readHeader(QIODevice& file) {
    constexpr quint32 longest = 1U << 20U;
    const QByteArray start = readSome(file, 8);
    const QByteArray length = readSome(file, start.mid(6).startsWith('\1') ? 2 : 4).leftJustified(4, '\0');
    return QString::fromUtf8(
        readSome(file, std::min(longest, qFromLittleEndian<quint32>(length.constData()))));
}

/// What the pattern's one group matches in an entry's value.
QString entry(const QString& header, const QString& key, const QString& pattern) {
    const auto match = QRegularExpression("['\"]" + key + R"(['"]\s*:\s*)" + pattern).match(header);
    if (!match.hasMatch()) {
        throw InputError("The NumPy file is damaged: its header gives no " + key + '.');
    }
    return match.captured(1);
}

std::pair<Index, Index> shapeIn(const QString& header) {
    std::vector<Index> sizes;
    for (const QString& size : entry(header, "shape", R"(\(([\d\s,L]*)\))").remove('L').split(',')) {
        if (!size.trimmed().isEmpty()) {
            sizes.push_back(
                size.trimmed().left(12).toLongLong()); // any more digits are past the limits anyway
        }
    }
    if (sizes.empty() || sizes.size() > 2) {
        throw InputError("The array has " + countText(std::ssize(sizes), "dimension") +
                         ", and a table has two. Reshape it to rows × columns.");
    }
    return {sizes.front(), sizes.size() == 2 ? sizes.back() : 1};
}

} // namespace

Table readNumPy(const Source& source, const Dialect& dialect, const Progress& progress) {
    const auto file = source.open();
    const QString header = readHeader(*file);
    const QString type = entry(header, "descr", R"(['"]?([<>|=]?\w*))");
    const Decode decodeCell = decoderOf(type.mid(1));
    const Index size = type.back().digitValue();
    const bool isSwapped = type.front() == (QSysInfo::ByteOrder == QSysInfo::LittleEndian ? '>' : '<');
    const bool isByColumns = entry(header, "fortran_order", "(True|False)") == "True";
    const auto [rows, columns] = shapeIn(header);

    NumberMatrix matrix(rows, columns,
                        isByColumns ? NumberMatrix::Order::ByColumns : NumberMatrix::Order::ByRows, dialect);
    const Index cells = rows * columns;
    for (Index done = 0; done < cells;) {
        progress.reach(static_cast<double>(done) / static_cast<double>(cells));
        const Index count = std::min<Index>(cells - done, 1 << 14);
        QByteArray bytes = readSome(*file, count * size);
        if (bytes.size() < count * size) {
            throw InputError("The file is cut off: it holds " +
                             fixedText(static_cast<double>(done + piecesOf(bytes.size() + 1, size) - 1)) +
                             " of its " + countText(cells, "number") + '.');
        }
        for (char* cell = bytes.data(); cell != bytes.constEnd(); cell += size) {
            if (isSwapped) {
                std::reverse(cell, cell + size);
            }
            matrix.add(decodeCell(cell));
        }
        done += count;
    }
    return matrix.finish();
}

} // namespace prunescope
