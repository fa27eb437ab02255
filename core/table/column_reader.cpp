#include "core/table/column_reader.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/body_rows.h"
#include "core/table/cell_value.h"
#include "core/table/table_limits.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <limits>

namespace prunescope {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

QString cellText(std::string_view cell, int line, const QString& column) {
    return quotedText(toText(cell)) + " on line " + QString::number(line) + " of " + quotedText(column);
}

/// Each cell that only one decimal mark can explain is a vote for it. "1,546" fits both.
class DecimalVote {
public:
    bool isOpen() const { return std::abs(commaLead_) < 200; }

    void count(const Row& row, const Outline& outline) {
        for (Index column = 0; column < std::ssize(outline.headings); ++column) {
            const std::string_view cell = row[column];
            if (std::ranges::any_of(cell,
                                    [](char character) { return character == '.' || character == ','; })) {
                const bool point = parseNumber(cell, '.').has_value();
                const bool comma = parseNumber(cell, ',').has_value();
                commaLead_ += static_cast<Index>(comma) - static_cast<Index>(point);
                if (point && comma && doubt_.isEmpty() && cell.find(',') != std::string_view::npos) {
                    doubt_ = cellText(cell, row.line, outline.headings[column].name);
                }
            }
        }
    }

    char leader() const { return commaLead_ > 0 ? ',' : '.'; }

    void requireAWinner() const {
        if (commaLead_ == 0 && !doubt_.isEmpty()) {
            throw InputError("The comma in " + doubt_ +
                             " could be a decimal mark or a thousands separator, and no other "
                             "cell settles it. Choose the decimal mark (--decimal).");
        }
    }

private:
    Index commaLead_ = 0;
    QString doubt_;
};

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
            column_.reason = wordyReason();
        } else if (words_ > 0) {
            const QString others =
                words_ > 1 ? ", as do " + fixedText(static_cast<double>(words_ - 1)) + " more like it" : "";
            notes << firstWordPlace_ + " is not a number, and counts as missing" + others + '.';
        }
        return std::move(column_);
    }

private:
    QString wordyReason() const {
        static const QRegularExpression date(
            R"(^\d{1,4}[-./ ](\d\d?|\p{L}{3,9})([-./ ]\d{2,4}|$)|^\d\d?:\d\d|^\p{L}{3,9} \d\d?, \d{4})");
        if (looksLikeNumber(firstWord_.toStdString())) {
            return "It has the other decimal mark, as in " + firstWordPlace_ + '.';
        }
        if (numbers_ > 0 && words_ > 0) {
            return "Over a fifth of it is text, such as " + firstWordPlace_ + '.';
        }
        return date.match(firstWord_).hasMatch() ? "It holds dates or times." : "It holds text.";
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

/// A last row that is the sum of all the others, whatever it is called.
bool endsWithTotals(const Table& table) {
    Index matches = 0;
    for (const Column& column : table.columns) {
        if (table.rows < 5 || !column.isNumeric() || std::isnan(column.numbers.back())) {
            continue;
        }
        const double last = column.numbers.back();
        const Statistics all = statisticsOf(column.numbers);
        if (std::abs(all.mean * static_cast<double>(all.count) - 2 * last) > 0.005 * std::abs(last)) {
            return false;
        }
        matches += last != 0 && all.count >= 5 ? 1 : 0;
    }
    return matches >= 2;
}

void dropTotals(Table& table) {
    table.notes << "Left out " + linesText({table.lines.back()}) + ": the sum of the rows above it.";
    table.lines.resize(--table.rows);
    for (Column& column : table.columns) {
        column.numbers.resize(column.isNumeric() ? table.rows : 0);
        column.texts.truncate(column.texts.empty() ? 0 : table.rows);
    }
}

Reading readingOf(const Dialect& dialect, Index expectedRows) {
    Reading reading{.missingCodes = numbersAmong(dialect.missing), .expectedRows = expectedRows};
    for (const QString& spelling : dialect.missing) {
        reading.missingTexts.push_back(spelling.trimmed().toStdString());
    }
    return reading;
}

/// The leader after the first rows.
char likelyDecimal(const RowStream& rows, const Outline& outline) {
    DecimalVote vote;
    rows([&](const Row& row) {
        if (row.line >= outline.firstLine) {
            vote.count(row, outline);
        }
        return vote.isOpen() && row.line < outline.firstLine + 50;
    });
    return vote.leader();
}

} // namespace

Table readColumns(const RowStream& rows, Dialect dialect, Index bytes) {
    Outline outline = findOutline(rows, dialect.headerLine);
    const Index width = std::ssize(outline.headings);
    const auto mostRows = static_cast<Index>(static_cast<double>(bytes) / outline.bytesPerRow);
    Reading reading = readingOf(dialect, std::min(limits::cells / width, mostRows + mostRows / 16));
    reading.decimal = dialect.decimal ? *dialect.decimal : likelyDecimal(rows, outline);

    // The rest of the file may overturn what its first rows suggested. It is then read again.
    while (true) {
        Table table{.name = {}, .notes = outline.notes};
        std::vector<ColumnBuilder> builders(outline.headings.begin(), outline.headings.end());
        DecimalVote vote;
        table.notes += forEachDataRow(rows, outline, [&](const Row& row) {
            limits::require(table.rows + 1, width);
            if (!dialect.decimal && vote.isOpen()) {
                vote.count(row, outline);
            }
            for (Index column = 0; column < width; ++column) {
                builders[column].add(row.cells[column], table.rows, row.line, reading);
            }
            table.lines.push_back(row.line);
            ++table.rows;
        });
        vote.requireAWinner();
        dialect.decimal = dialect.decimal.value_or(vote.leader());
        if (std::exchange(reading.decimal, *dialect.decimal) != dialect.decimal) {
            continue;
        }
        for (Index column = 0; column < width; ++column) {
            outline.headings[column].needsText |= builders[column].lacksText();
        }
        if (std::ranges::any_of(builders, &ColumnBuilder::lacksText)) {
            continue;
        }
        if (table.rows == 0) {
            throw InputError("There are no rows of data.");
        }
        for (Index column = 0; column < width; ++column) {
            if (outline.headings[column].isNamed || !builders[column].isBlank()) {
                table.columns.push_back(builders[column].finish(table.rows, table.notes));
            }
        }
        if (endsWithTotals(table)) {
            dropTotals(table);
        }
        dialect.headerLine = outline.headerLine;
        table.dialect = dialect;
        return table;
    }
}

} // namespace prunescope
