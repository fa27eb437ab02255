#include "core/table/table_reader.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"
#include "core/table/column_roles.h"
#include "core/table/delimited_text.h"
#include "core/table/outline.h"
#include "core/table/table_limits.h"

#include <QFile>
#include <QFileInfo>

#include <algorithm>
#include <limits>
#include <unordered_map>

namespace prunescope {
namespace {

/// Turns the cells inside an outline into columns.
class ColumnReader {
public:
    ColumnReader(const CellGrid& grid, const Outline& outline, const ReadOptions& options)
        : grid_(grid), outline_(outline), decimal_(options.decimal ? *options.decimal : guessDecimal()) {
        for (const QString& spelling : options.missing) {
            missingTexts_.push_back(spelling.toStdString());
            if (const auto code = parseNumber(missingTexts_.back(), '.')) {
                missingCodes_.push_back(*code);
            }
        }
    }

    /// If too much of the column is words, it gets a reason instead of numbers.
    Column readNumbers(Index index, QStringList& notes) const {
        Column column{outline_.names[index]};
        column.numbers.reserve(outline_.rows.size());
        Index numbers = 0;
        std::vector<Index> words;
        for (const Index row : outline_.rows) {
            const std::string_view cell = grid_.cell(row, index);
            const auto number = parseNumber(cell, decimal_);
            if (number && std::ranges::count(missingCodes_, *number) == 0) {
                column.numbers.push_back(*number);
                ++numbers;
                continue;
            }
            column.numbers.push_back(std::numeric_limits<double>::quiet_NaN());
            if (!number && !isGap(cell) && cell != "None") {
                words.push_back(row);
            }
        }
        if (4 * std::ssize(words) > numbers) {
            column.numbers = std::vector<double>();
            column.reason =
                numbers == 0 ? "It holds text."
                             : "Over a fifth of it is text, such as " + placeOf(words.front(), index) + '.';
        } else if (!words.empty()) {
            const QString others =
                words.size() > 1
                    ? ", as do " + fixedText(static_cast<double>(words.size() - 1)) + " more like it"
                    : "";
            notes << placeOf(words.front(), index) + " is not a number, and counts as missing" + others + '.';
        }
        return column;
    }

    void readLevels(Index index, Column& column) const {
        std::unordered_map<std::string_view, std::int32_t> codes;
        column.codes.reserve(outline_.rows.size());
        for (const Index row : outline_.rows) {
            const std::string_view cell = grid_.cell(row, index);
            const auto [entry, isNew] = codes.try_emplace(cell, Column::noLevel);
            if (isNew && !isGap(cell)) {
                entry->second = static_cast<std::int32_t>(column.levels.size());
                column.levels << toText(cell);
            }
            column.codes.push_back(entry->second);
        }
    }

private:
    bool isGap(std::string_view cell) const {
        return isMissing(cell) || std::ranges::count(missingTexts_, cell) > 0;
    }

    QString placeOf(Index row, Index column) const {
        return quotedText(toText(grid_.cell(row, column))) + " on line " + QString::number(grid_.line(row)) +
               " of " + quotedText(outline_.names[column]);
    }

    /// Each cell that only one mark can explain is a vote for it. "1,546" fits both.
    char guessDecimal() const {
        constexpr Index decisiveLead = 200;
        Index commaLead = 0;
        QString doubt;
        for (const Index row : outline_.rows) {
            for (Index column = 0; column < outline_.names.size(); ++column) {
                const std::string_view cell = grid_.cell(row, column);
                if (cell.find_first_of(".,") != std::string_view::npos) {
                    const bool point = parseNumber(cell, '.').has_value();
                    const bool comma = parseNumber(cell, ',').has_value();
                    commaLead += static_cast<Index>(comma) - static_cast<Index>(point);
                    if (point && comma && doubt.isEmpty() && cell.find(',') != std::string_view::npos) {
                        doubt = placeOf(row, column);
                    }
                }
            }
            if (std::abs(commaLead) >= decisiveLead) {
                break;
            }
        }
        if (commaLead == 0 && !doubt.isEmpty()) {
            throw InputError(
                "The comma in " + doubt +
                " could be a decimal mark or a thousands separator, and no other "
                "cell settles it. Save the table without thousands separators, or give --decimal.");
        }
        return commaLead > 0 ? ',' : '.';
    }

    const CellGrid& grid_;
    const Outline& outline_;
    char decimal_;
    std::vector<std::string> missingTexts_;
    std::vector<double> missingCodes_;
};

QByteArray readBytes(const QString& path) {
    if (QFileInfo(path).isDir()) {
        throw InputError("This is a folder, not a table.");
    }
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        throw InputError(file.errorString() + '.');
    }
    if (file.size() > limits::fileBytes) {
        throw InputError("The file is larger than the limit of " + fixedText(limits::fileBytes / 1e9, 1) +
                         " GB. Use a sample of its rows.");
    }
    QByteArray bytes = file.readAll();
    if (file.error() != QFile::NoError) {
        throw InputError(file.errorString() + '.');
    }
    return bytes;
}

} // namespace

Table parseTable(QByteArray bytes, const ReadOptions& options, const std::stop_token& stop) {
    CellGrid grid = splitText(std::move(bytes), options, stop);
    if (options.transpose) {
        grid = grid.transposed();
    }
    const Outline outline = findOutline(grid, options.headerLine);
    const ColumnReader reader(grid, outline, options);

    Table table{.name = {}, .rows = std::ssize(outline.rows), .notes = outline.notes};
    for (Index index = 0; index < outline.names.size(); ++index) {
        throwIfCancelled(stop);
        table.columns.push_back(reader.readNumbers(index, table.notes));
    }
    assignRoles(table, options);
    for (Index index = 0; index < outline.names.size(); ++index) {
        throwIfCancelled(stop);
        if (Column& column = table.columns[index]; column.role == Role::Label || !column.isNumeric()) {
            reader.readLevels(index, column);
        }
    }
    if (const auto used = std::ssize(table.withRole(Role::Used)); used > 5 * table.rows) {
        table.notes << "The table has " + countText(used, "column") + " but only " +
                           countText(table.rows, "row") +
                           ". Is it transposed? Each row should be one observation.";
    }
    return table;
}

Table readTable(const QString& path, const ReadOptions& options, const std::stop_token& stop) {
    try {
        Table table = parseTable(readBytes(path), options, stop);
        table.name = QFileInfo(path).fileName();
        return table;
    } catch (const InputError& error) {
        throw InputError("Cannot read " + path + ". " + error.what());
    }
}

} // namespace prunescope
