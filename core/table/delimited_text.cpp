#include "core/table/delimited_text.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"

#include <QStringDecoder>
#include <csv.h>

#include <algorithm>
#include <map>

namespace prunescope {
namespace {

/// To UTF-8 with \n line ends.
QByteArray decode(const QByteArray& bytes, const QString& encoding) {
    constexpr auto whole = QStringDecoder::Flag::Stateless;
    QStringDecoder decoder =
        encoding.isEmpty()
            ? QStringDecoder(QStringDecoder::encodingForData(bytes).value_or(QStringDecoder::Utf8), whole)
            : QStringDecoder(qPrintable(encoding), whole);
    if (!decoder.isValid()) {
        throw InputError("There is no encoding called " + quotedText(encoding) +
                         ". Try UTF-8, UTF-16 or windows-1252.");
    }
    const QString text = decoder(bytes);
    const Index bad = text.indexOf(decoder.hasError() ? QChar::ReplacementCharacter : QChar::Null);
    if (bad >= 0) {
        throw InputError(QString("Line %1 is not %2 text. Save the table as “CSV UTF-8”, or name its "
                                 "encoding with --encoding.")
                             .arg(QStringView(text).first(bad).count('\n') + 1)
                             .arg(decoder.name()));
    }
    return text.toUtf8().replace("\r\n", "\n").replace('\r', '\n');
}

/// Feeds libcsv one line at a time, so that each row knows where it began.
class Splitter {
public:
    explicit Splitter(char separator) : separator_(separator) {
        csv_init(&parser_, CSV_EMPTY_IS_NULL | CSV_REPALL_NL);
        csv_set_delim(&parser_, separator);
    }
    ~Splitter() { csv_free(&parser_); }
    Splitter(const Splitter&) = delete;
    Splitter& operator=(const Splitter&) = delete;

    CellGrid split(std::string_view text, const std::stop_token& stop) {
        while (!text.empty()) {
            throwIfCancelled(stop);
            const std::string_view line = text.substr(0, text.find('\n'));
            ++line_;
            feed(line);
            feed("\n");
            text.remove_prefix(std::min(text.size(), line.size() + 1));
        }
        return std::move(grid_);
    }

    /// The line on which a quoted cell began and never ended.
    std::optional<int> unclosedQuote() const {
        return rowStart_ <= line_ ? std::optional(rowStart_) : std::nullopt;
    }

private:
    void feed(std::string_view text) {
        csv_parse(&parser_, text.data(), text.size(), onCell, onRowEnd, this);
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    static void onCell(void* text, std::size_t size, void* context) {
        auto& self = *static_cast<Splitter*>(context);
        if (text != nullptr || self.separator_ != ' ') {
            const QByteArrayView cell =
                QByteArrayView(static_cast<const char*>(text), static_cast<Index>(size)).trimmed();
            self.grid_.addCell({cell.begin(), cell.end()});
        }
    }

    static void onRowEnd(int /*terminator*/, void* context) {
        auto& self = *static_cast<Splitter*>(context);
        try {
            self.grid_.endRow(std::exchange(self.rowStart_, self.line_ + 1));
        } catch (...) { // it may not unwind through C
            self.failure_ = std::current_exception();
        }
    }

    csv_parser parser_{};
    char separator_;
    CellGrid grid_;
    int line_ = 0;
    int rowStart_ = 1;
    std::exception_ptr failure_;
};

/// How well a split went: the numbers in the rows of the best width, and then how many such rows there are.
std::pair<Index, Index> merit(const CellGrid& grid) {
    std::map<Index, std::pair<Index, Index>> byWidth;
    std::pair<Index, Index> best;
    for (Index row = 0; row < grid.rows(); ++row) {
        if (grid.width(row) > 1) {
            auto& tally = byWidth[grid.width(row)];
            for (Index column = 0; column < grid.width(row); ++column) {
                tally.first += looksLikeNumber(grid.cell(row, column)) ? 1 : 0;
            }
            ++tally.second;
            best = std::max(best, tally);
        }
    }
    return best;
}

char guessSeparator(std::string_view text, const std::stop_token& stop) {
    constexpr int sampleLines = 100;
    constexpr std::size_t sampleBytes = 200'000;
    std::size_t end = 0;
    for (int line = 0; line < sampleLines && end < std::min(text.size(), sampleBytes); ++line) {
        end = text.find('\n', end + 1);
    }
    // In a tie the earlier wins, since commas and spaces also occur inside numbers.
    char chosen = ',';
    std::pair<Index, Index> best;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
        const auto score = merit(Splitter(separator).split(text.substr(0, end), stop));
        if (score > best) {
            best = score;
            chosen = separator;
        }
    }
    return chosen;
}

} // namespace

CellGrid splitText(QByteArray bytes, const ReadOptions& options, const std::stop_token& stop) {
    bytes = decode(bytes, options.encoding);
    const std::string_view text(bytes.constData(), bytes.size());
    Splitter splitter(options.separator ? *options.separator : guessSeparator(text, stop));
    CellGrid grid = splitter.split(text, stop);
    if (const auto line = splitter.unclosedQuote()) {
        throw InputError(QString("A quotation mark opens on line %1 and never closes.").arg(*line));
    }
    return grid;
}

} // namespace prunescope
