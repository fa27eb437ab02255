#include "core/table/formats/delimited_text.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"
#include "core/table/table_limits.h"

#include <QIODevice>
#include <QStringDecoder>
#include <csv.h>

#include <algorithm>
#include <map>

namespace prunescope {
namespace {

/// libcsv trims only the cells that are not quoted.
std::string_view trimmed(std::string_view cell) {
    const auto isSpace = [](char character) {
        return character == ' ' || character == '\t' || character == '\n';
    };
    while (!cell.empty() && isSpace(cell.front())) {
        cell.remove_prefix(1);
    }
    while (!cell.empty() && isSpace(cell.back())) {
        cell.remove_suffix(1);
    }
    return cell;
}

/// Feeds libcsv one line at a time, so that each row knows where it began.
class Splitter {
public:
    Splitter(char separator, const RowVisitor& visitor) : separator_(separator), visitor_(visitor) {
        csv_init(&parser_, CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
        csv_set_delim(&parser_, separator);
        csv_set_blk_size(&parser_, 1 << 16);
    }
    ~Splitter() { csv_free(&parser_); }
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;

    int line() const { return line_; }
    bool wantsMore() const { return wantsMore_; }

    /// UTF-8, with \n line ends.
    void feed(std::string_view text) {
        while (!text.empty() && wantsMore_) {
            const std::string_view piece = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
            csv_parse(&parser_, piece.data(), piece.size(), onCell, onRowEnd, this);
            line_ += piece.back() == '\n' ? 1 : 0;
            text.remove_prefix(piece.size());
            if (std::exchange(hasRow_,
                              false)) { // not in the callback, since an exception may not unwind through C
                visitRow();
            }
        }
        if (std::cmp_greater(csv_get_buffer_size(&parser_), limits::cellBytes)) {
            throw InputError(QString("A cell that starts on line %1 is over %2 MB long. Look there for a "
                                     "quotation mark that never closes.")
                                 .arg(rowStart_)
                                 .arg(limits::cellBytes / 1'000'000));
        }
        if (cells_.size() > limits::rows + 1) {
            throw InputError(
                QString("Line %1 has more than %2.").arg(rowStart_).arg(countText(limits::rows, "cell")));
        }
    }

    void finish() {
        feed("\n");
        if (wantsMore_ && rowStart_ < line_) {
            throw InputError(QString("A quotation mark opens on line %1 and never closes.").arg(rowStart_));
        }
    }

private:
    void visitRow() {
        wantsMore_ = visitor_({std::exchange(rowStart_, line_), cells_.viewsIn(views_)});
        cells_.truncate(0);
    }

    static void onCell(void* text, std::size_t size, void* context) {
        auto& self = *static_cast<Splitter*>(context);
        if (text != nullptr || self.separator_ != ' ') {
            self.cells_.add(trimmed({static_cast<const char*>(text), size}));
        }
    }

    static void onRowEnd(int /*terminator*/, void* context) {
        static_cast<Splitter*>(context)->hasRow_ = true;
    }

    csv_parser parser_{};
    char separator_;
    const RowVisitor& visitor_;
    TextCells cells_;
    std::vector<std::string_view> views_;
    int line_ = 1;
    int rowStart_ = 1;
    bool hasRow_ = false;
    bool wantsMore_ = true;
};

/// How well the start of the text splits: the bytes that make numbers in the rows of the best width, and then
/// how many such rows there are.
std::pair<Index, Index> meritOf(const Source& source, const QString& encoding, char separator) {
    constexpr int sampleLines = 400;
    constexpr Index sampleBytes = 200'000;
    std::map<Index, std::pair<Index, Index>> byWidth;
    std::pair<Index, Index> best;
    Index bytes = 0;
    const auto tally = [&](const Row& row) {
        if (row.width() > 1) {
            auto& [numbers, rows] = byWidth[row.width()];
            for (const std::string_view cell : row.cells) {
                numbers += looksLikeNumber(cell) && !cell.ends_with(',') ? std::ssize(cell) + 1 : 0;
            }
            best = std::max(best, {numbers, ++rows});
        }
        for (const std::string_view cell : row.cells) {
            bytes += std::ssize(cell) + 1;
        }
        return row.line < 4 || (row.line < sampleLines && bytes < sampleBytes);
    };
    try {
        splitText(source, encoding, separator, tally, {});
    } catch (const InputError&) {
        return best; // a wrong separator can leave a quotation open, and a real fault will come up again
    }
    return best;
}

} // namespace

void guessTextDialect(const Source& source, Dialect& dialect) {
    if (dialect.encoding.isEmpty()) {
        dialect.encoding = QStringConverter::nameForEncoding(
            QStringConverter::encodingForData(readSome(*source.open(), 4)).value_or(QStringConverter::Utf8));
    }
    if (dialect.separator) {
        return;
    }
    // In a tie the earlier wins, since commas and spaces also occur inside numbers.
    dialect.separator = ',';
    std::pair<Index, Index> best;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        if (const auto merit = meritOf(source, dialect.encoding, separator); merit > best) {
            best = merit;
            dialect.separator = separator;
        }
    }
}

void splitText(const Source& source, const QString& encoding, char separator, const RowVisitor& visitor,
               const Progress& progress) {
    QStringDecoder decoder(qPrintable(encoding));
    if (!decoder.isValid()) {
        throw InputError("There is no encoding called " + quotedText(encoding) +
                         ". Try UTF-8, UTF-16 or windows-1252.");
    }
    const auto device = source.open();
    const auto size = static_cast<double>(device->size());
    Splitter splitter(separator, visitor);
    bool followsReturn = false;
    for (QByteArray bytes; splitter.wantsMore() && !(bytes = readSome(*device, 1 << 16)).isEmpty();) {
        progress.reach(static_cast<double>(device->pos()) / size);
        QString text = decoder(bytes);
        const bool hasNulls = text.contains(QChar::Null);
        const bool splitsLineEnd = std::exchange(followsReturn, text.endsWith('\r')) && text.startsWith('\n');
        const Index bad = text.indexOf(decoder.hasError() ? QChar::ReplacementCharacter : QChar::Null);
        text.truncate(bad < 0 ? text.size() : bad);
        bytes = text.toUtf8().remove(0, splitsLineEnd ? 1 : 0);
        if (bytes.contains('\r')) {
            bytes.replace("\r\n", "\n").replace('\r', '\n');
        }
        if (separator == ' ') {
            bytes.replace('\t', ' ');
        }
        splitter.feed({bytes.constData(), bytes.constEnd()});
        if (bad >= 0 && splitter.wantsMore()) {
            throw InputError(QString("Line %1 is not %2 text. Choose its encoding (--encoding), which is %3, "
                                     "or save the table as “CSV UTF-8”.")
                                 .arg(splitter.line())
                                 .arg(encoding, hasNulls ? "UTF-16LE if it is text at all"
                                                         : "windows-1252 for many older files"));
        }
    }
    splitter.finish();
}

} // namespace prunescope
