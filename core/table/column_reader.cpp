#include "core/table/column_reader.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/body_rows.h"
#include "core/table/cell_value.h"
#include "core/table/decimal_vote.h"
#include "core/table/summary_rows.h"
#include "core/table/table_limits.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <limits>

namespace prunescope {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

/// How to read each cell.
struct Reading {
    char decimal = '.';
    std::vector<std::string> missingTexts{};
    std::vector<double> missingCodes{};
    Index expectedRows = 0;

    bool isGap(std::string_view cell) const {
        return isMissing(cell) || std::ranges::count(missingTexts, cell) > 0;
    }
};

class ColumnBuilder {
public:
    explicit ColumnBuilder(const Outline::Heading& heading)
        : column_{heading.name}, keepsText_(heading.needsText) {}

    void add(std::string_view cell, Index row, int line, const Reading& reading) {
        const double number = numberOrNaN(cell, reading.decimal);
        const bool isGap =
            std::isnan(number) ? reading.isGap(cell) : std::ranges::count(reading.missingCodes, number) > 0;
        if (keepsText_) {
            column_.texts.add(isGap ? std::string_view() : cell);
        }
        if (!std::isnan(number) && !isGap) {
            if (numbers_++ == 0) {
                column_.numbers.reserve(reading.expectedRows);
            }
            if (std::ssize(column_.numbers) < row) {
                column_.numbers.resize(row, gap);
            }
            column_.numbers.push_back(number);
        } else if (!isGap) {
            // Python's None is a gap among numbers, and a value among words.
            ++(isAnyOf(cell, {"none"}) ? nones_ : words_);
            if (words_ == 1 && firstWord_.isEmpty()) {
                firstWord_ = toText(cell);
                firstWordPlace_ = cellText(cell, line, column_.name);
            }
        }
        isBlank_ = isBlank_ && cell.empty();
    }

    bool isBlank() const { return isBlank_; }
    bool isWordy() const {
        return numbers_ < 2 ? words_ + nones_ > numbers_ : words_ > 1 && 4 * words_ > numbers_;
    }
    bool lacksText() const { return isWordy() && !keepsText_; }

    Column finish(Index rows, QStringList& notes) {
        if (numbers_ > 0 || !isWordy()) {
            column_.numbers.resize(rows, gap);
        }
        if (isWordy()) {
            column_.role = Role::Label;
            column_.isTime = startsWithADate();
            column_.reason = wordyReason();
        } else if (words_ > 0) {
            const QString others =
                words_ > 1 ? ", as do " + fixedText(static_cast<double>(words_ - 1)) + " more like it" : "";
            notes << firstWordPlace_ + " is not a number, and counts as missing" + others + '.';
        }
        return std::move(column_);
    }

private:
    bool startsWithADate() const {
        static const QRegularExpression date(
            R"(^\d{1,4}[-./ ](\d\d?|\p{L}{3,9})([-./ ]\d{2,4}|$)|^\d\d?:\d\d|^\p{L}{3,9} \d\d?, \d{4})");
        return date.match(firstWord_).hasMatch();
    }

    QString wordyReason() const {
        if (looksLikeNumber(firstWord_.toStdString())) {
            return "It has the other decimal mark, as in " + firstWordPlace_ + '.';
        }
        if (numbers_ > 0 && words_ > 0) {
            return "Over a fifth of it is text, such as " + firstWordPlace_ + '.';
        }
        return column_.isTime ? "It holds dates or times." : "It holds text.";
    }

    Column column_;
    bool keepsText_;
    bool isBlank_ = true;
    Index numbers_ = 0;
    Index words_ = 0;
    Index nones_ = 0;
    QString firstWord_;
    QString firstWordPlace_;
};

Reading readingOf(const Dialect& dialect, Index expectedRows) {
    Reading reading{.missingCodes = numbersAmong(dialect.missing), .expectedRows = expectedRows};
    for (const QString& spelling : dialect.missing) {
        reading.missingTexts.push_back(spelling.trimmed().toStdString());
    }
    return reading;
}

/// The leader after the first rows.
char likelyDecimal(const RowStream& rows, const Outline& outline) {
    DecimalVote vote(outline);
    rows([&](const Row& row) {
        if (row.line >= outline.firstLine) {
            vote.count(row);
        }
        return vote.isOpen() && row.line < outline.firstLine + 50;
    });
    return vote.leader();
}

/// One pass over the rows. The rest of the file may overturn what its first rows suggested: the pass then
/// corrects the outline or the reading, and gives no table.
std::optional<Table> readOnce(const RowStream& rows, Outline& outline, Reading& reading,
                              const Dialect& dialect) {
    const Index width = std::ssize(outline.headings);
    Table table{.name = {}, .notes = outline.notes, .dialect = dialect};
    std::vector<ColumnBuilder> builders(outline.headings.begin(), outline.headings.end());
    DecimalVote vote(outline);
    std::deque<std::string> leads;
    table.notes += forEachDataRow(rows, outline, [&](const Row& row) {
        limits::require(table.rows + 1, width);
        if (!dialect.decimal && vote.isOpen()) {
            vote.count(row);
        }
        for (Index column = 0; column < width; ++column) {
            builders[column].add(row.cells[column], table.rows, row.line, reading);
        }
        leads.emplace_back(row.lead().substr(0, 20));
        if (std::ssize(leads) > mostSummaryRows) {
            leads.pop_front();
        }
        table.lines.push_back(row.line);
        ++table.rows;
    });
    if (table.rows == 0) {
        throw InputError("There are no rows of data.");
    }
    vote.requireAWinner(dialect.separator);
    const char decimal = dialect.decimal.value_or(vote.leader());
    if (std::exchange(reading.decimal, decimal) != decimal) {
        return std::nullopt;
    }

    bool lacksText = false;
    for (Index column = 0; column < width; ++column) {
        Outline::Heading& heading = outline.headings[column];
        lacksText = lacksText || builders[column].lacksText();
        heading.needsText = heading.needsText || builders[column].lacksText();
        if (heading.isNamed || !builders[column].isBlank()) {
            table.columns.push_back(builders[column].finish(table.rows, table.notes));
        }
    }
    if (const auto summary = outline.footerLine ? std::nullopt : firstSummaryRow(table, leads)) {
        outline.footerLine = table.lines[*summary];
        return std::nullopt;
    }
    if (!vote.note().isEmpty()) {
        table.notes << vote.note();
    }
    table.dialect.decimal = decimal;
    table.dialect.headerLine = outline.headerLine;
    return lacksText ? std::nullopt : std::optional(std::move(table));
}

} // namespace

Table readColumns(const RowStream& rows, const Dialect& dialect, Index bytes) {
    Outline outline = findOutline(rows, dialect.headerLine);
    const auto mostRows = static_cast<Index>(static_cast<double>(bytes) / outline.bytesPerRow);
    Reading reading =
        readingOf(dialect, std::min(limits::cells / std::ssize(outline.headings), mostRows + mostRows / 16));
    reading.decimal = dialect.decimal ? *dialect.decimal : likelyDecimal(rows, outline);
    // Each correction is made only once or twice, so this ends.
    while (true) {
        if (auto table = readOnce(rows, outline, reading, dialect)) {
            return std::move(*table);
        }
    }
}

} // namespace prunescope
