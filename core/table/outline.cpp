#include "core/table/outline.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"
#include "core/table/table_limits.h"

#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace prunescope {
namespace {

/// The rows down to a good way past the header, without the empty ones.
CellGrid sampleOf(const RowStream& rows, int headerLine) {
    constexpr Index mostRows = 1000;
    constexpr Index mostCells = 200'000;
    CellGrid sample;
    Index below = 0;
    rows([&](const Row& row) {
        if (row.filledCells() > 0) {
            limits::require(0, row.width() - 1); // a separator may end it
            sample.add(row);
            below += row.line > headerLine ? 1 : 0;
        }
        return below < 20 || (below < mostRows && sample.cells() < mostCells);
    });
    return sample;
}

/// Digits that would not come back from a number as they were typed.
bool isCode(std::string_view cell) {
    return cell.size() > 1 && (cell.front() == '0' || cell.size() > 15) &&
           cell.find_first_not_of("0123456789") == std::string_view::npos;
}

class Outliner {
public:
    // A long preamble should not decide the width.
    explicit Outliner(const CellGrid& sample)
        : width_(sample.usualWidth(sample.rows() > 40 ? sample.rows() / 2 : 0)), buffers_(sample.rows()) {
        limits::require(0, width_);
        for (Index index = 0; index < sample.rows(); ++index) {
            rows_.push_back(sample.row(index, buffers_[index]));
        }
        outline_.headings.resize(width_);
        for (Index column = 0; column < width_; ++column) {
            judgeColumn(column);
        }
    }

    Outline find(std::optional<int> headerLine) {
        const Row* header = headerLine ? rowAtLine(*headerLine) : guessHeader();
        const Row* first = header ? header + 1 : firstFullRow();
        std::vector<int> above;
        std::transform(std::as_const(rows_).data(), header ? header : first, std::back_inserter(above),
                       [](const Row& row) { return row.line; });
        const Row* units = header && first != end() && isUnitsRow(*first, *header) ? first++ : nullptr;
        std::vector<int> further;
        while (units && end() - first > 1 && further.size() < 5 &&
               (isUnitsRow(*first, *header) || namesTheIndex(first))) {
            further.push_back(first++->line);
        }
        if (first == end()) {
            throw InputError("There is a header but no rows of data.");
        }
        outline_.firstLine = first->line;
        body_ = {first, end()};
        nameColumns(header, units);
        measureRows();

        QStringList& notes = outline_.notes;
        if (header) {
            outline_.headerLine = header->line;
            for (const Row& row : std::span(header, first)) {
                outline_.headerRows.emplace_back(row.cells.begin(), row.cells.end());
            }
        }
        if (!headerLine && (!header || isMostly(*header, looksLikeNumber))) {
            notes
                << (header
                        ? QString("The numbers on line %1 are read as the columns’ names.").arg(header->line)
                        : "No header was found, so the first row is read as data.");
        }
        if (units) {
            notes << QString("Line %1 is read as the columns’ units.").arg(units->line);
        }
        if (!further.empty()) {
            notes << "Left out " + linesText(further) + ": more of the header.";
        }
        if (!above.empty()) {
            notes << "Left out " + linesText(above) + ": above the table.";
        }
        return std::move(outline_);
    }

private:
    const Row* end() const { return std::to_address(rows_.end()); }

    void judgeColumn(Index column) {
        Index numbers = 0;
        Index words = 0;
        Outline::Heading& heading = outline_.headings[column];
        for (const Row& row : rows_) {
            if (row.width() == width_ && !isMissing(row[column])) {
                ++(looksLikeNumber(row[column]) ? numbers : words);
                heading.needsText = heading.needsText || isCode(row[column]);
            }
        }
        heading.isNumeric = numbers > 0 && numbers + 1 >= words;
        heading.needsText = heading.needsText || (!heading.isNumeric && words > 1);
        busyColumns_ += 3 * (numbers + words) > std::ssize(rows_) ? 1 : 0;
        if (heading.isNumeric) {
            numeric_.push_back(column);
        }
    }

    Index countInNumeric(const Row& row, bool (*test)(std::string_view)) const {
        return std::ranges::count_if(numeric_, [&](Index column) { return test(row[column]); });
    }
    bool isMostly(const Row& row, bool (*test)(std::string_view)) const {
        return 2 * countInNumeric(row, test) > std::ssize(numeric_);
    }

    bool isUnitsRow(const Row& row, const Row& header) const {
        // "-" has no dimension, but beside a label it is a gap.
        const auto isUnit = [](std::string_view cell) {
            return isWord(cell) && !cell.starts_with('<') && !isAnyOf(cell, {"nd", "n.d.", "bdl", "none"});
        };
        const bool isDashes = std::ranges::count(row.cells, "-") == row.filledCells();
        return (isDashes || countInNumeric(row, isUnit) > 0) && countInNumeric(row, looksLikeNumber) == 0 &&
               !isComment(row) && !std::ranges::equal(row.cells, header.cells);
    }

    /// As pandas does on a line of its own, below a header of several rows.
    static bool namesTheIndex(const Row* row) {
        return row->filledCells() == 1 && isWord((*row)[0]) && row[1].filledCells() > 1;
    }

    /// The differences between a row's neighbouring numbers.
    std::vector<double> stepsAlong(const Row& row) const {
        std::vector<double> steps;
        for (std::size_t i = 1; i < numeric_.size(); ++i) {
            const auto left = eitherNumber(row[numeric_[i - 1]]);
            const auto right = eitherNumber(row[numeric_[i]]);
            if (left && right) {
                steps.push_back(*right - *left);
            }
        }
        return steps;
    }

    /// Each step is within `tolerance` of the first, as a share of it, so they all go one way.
    bool countsUp(const Row& row, double tolerance) const {
        const std::vector<double> steps = stepsAlong(row);
        return steps.size() >= 2 && std::ranges::all_of(steps, [&](double step) {
                   return std::abs(step - steps[0]) < tolerance * std::abs(steps[0]);
               });
    }

    /// Whether nearly every number in the row is far outside the range of those below it.
    bool standsApart(const Row* row) const {
        const auto apart = std::ranges::count_if(numeric_, [&](Index column) {
            std::vector<double> below;
            for (const Row& each : std::span(row + 1, end())) {
                below.push_back(eitherNumber(each[column]).value_or(NAN));
            }
            const Statistics rest = statisticsOf(below);
            return rest.count >= 5 && std::abs(eitherNumber((*row)[column]).value_or(NAN) - rest.mean) >
                                          5 * (rest.highest - rest.lowest);
        });
        return 10 * apart >= 9 * std::ssize(numeric_);
    }

    bool rises(const Row& row) const {
        const std::vector<double> steps = stepsAlong(row);
        return !steps.empty() && std::ranges::min(steps) > 0;
    }

    bool isYears(const Row& row) const {
        const auto isYear = [](std::string_view cell) {
            return cell.size() == 4 && (cell.starts_with("19") || cell.starts_with("20")) && !isWord(cell) &&
                   cell[2] >= '0';
        };
        return countInNumeric(row, isYear) == std::ssize(numeric_);
    }

    /// Names such as 0, 1, 2, years, or the wavelengths 400.2, 401.7, 403.1. They go one way, and are unlike
    /// the rows below.
    bool isHeaderOfNumbers(const Row* row) const {
        const std::vector<double> steps = stepsAlong(*row);
        const double tolerance = steps.size() >= 8 ? 0.2 : 1e-6; // many steps are not even by chance
        if (countsUp(*row, tolerance) && !countsUp(row[1], 2 * tolerance)) {
            return true;
        }
        if (steps.empty() || !std::ranges::all_of(steps, [&](double step) { return step * steps[0] > 0; })) {
            return false;
        }
        const std::span below(row + 1, std::min(end(), row + std::min<Index>(21, end() - row)));
        const bool aloneRises = steps.size() >= 5 && below.size() >= 10 && rises(*row) &&
                                std::ranges::none_of(below, [this](const Row& each) { return rises(each); });
        const bool isPandas = (*row)[0].empty() && (*row)[1] == "0" && (*row)[2] == "1" && !row[1][0].empty();
        return aloneRises || isPandas || (isYears(*row) && !isYears(row[1])) || standsApart(row);
    }

    bool isNumbers(const Row& row) const {
        return row.width() >= width_ && isMostly(row, looksLikeNumber) && !isComment(row);
    }

    /// An instrument's settings, such as "Gain, 2, 5", may come before the header. Returns where the search
    /// for that begins.
    const Row* pastSettings() const {
        const Row* start = rows_.data();
        const Row* lastNumbers = nullptr;
        for (const Row& row : rows_) {
            if (isNumbers(row) && !(outline_.headings[0].isNumeric && isWord(row[0])) &&
                2 * row.filledCells() > busyColumns_) {
                return start;
            }
            lastNumbers = isNumbers(row) ? &row : lastNumbers;
            // Units may follow a header of numbers, but they do not name the first column as well.
            if (lastNumbers && countInNumeric(row, isWord) == std::ssize(numeric_) &&
                (lastNumbers != rows_.data() || !rises(*lastNumbers))) {
                start = lastNumbers + 1;
            }
        }
        return rows_.data();
    }

    const Row* firstFullRow() const {
        const auto row = std::ranges::find_if(rows_, [this](const Row& each) {
            return each.width() == width_ && (countInNumeric(each, looksLikeNumber) > 0 || !isWord(each[0]));
        });
        return row == rows_.end() ? rows_.data() : &*row;
    }

    /// The fullest row of words above the first row of numbers. Of equals the first, since units follow
    /// names, unless a blank line sets it apart as a title, or both are comments.
    const Row* guessHeader() const {
        const auto merit = [&](const Row& row) {
            const Index names = row.filledCells() - (row[0] == "#" ? 1 : 0);
            return std::pair(std::abs(row.width() - width_) <= 1, 2 * names - (isComment(row) ? 3 : 0));
        };
        const auto beats = [&](const Row* row, const Row* best) {
            const bool bestIsTitle = isComment(*best) || row->line > row[-1].line + 1;
            return merit(*row) > merit(*best) || (merit(*row) == merit(*best) && bestIsTitle &&
                                                  !std::ranges::equal(row->cells, best->cells));
        };
        const Row* best = nullptr;
        const Row* row = pastSettings();
        for (; row != end() && !isNumbers(*row); ++row) {
            const bool hasNames =
                numeric_.empty() || countInNumeric(*row, isWord) > countInNumeric(*row, looksLikeNumber);
            if (hasNames && 2 * row->filledCells() > busyColumns_ && (!best || beats(row, best))) {
                best = row;
            }
        }
        const bool mayBeHeader = end() - row > 1 && (best == nullptr || !merit(*best).first);
        return mayBeHeader && ((best == nullptr && isWord((*row)[0]) && outline_.headings[0].isNumeric) ||
                               isHeaderOfNumbers(row))
                   ? row
                   : best;
    }

    const Row* rowAtLine(int line) const {
        const auto row = std::ranges::find(rows_, line, &Row::line);
        if (line > 0 && row == rows_.end()) {
            throw InputError(
                QString("The header cannot be on line %1, which is empty or past the end.").arg(line));
        }
        return line > 0 ? &*row : nullptr;
    }

    /// The header's cells, one per column.
    QStringList typedNames(const Row& header) const {
        QStringList names;
        for (const std::string_view cell : header.cells) {
            names << toText(cell).simplified();
        }
        // NumPy writes its header as a comment.
        if (names.size() > width_ && names.front() == "#") {
            names.removeFirst();
        } else if (names.front().startsWith("# ") && !names.front().startsWith("# of ")) {
            names.front().remove(0, 2);
        }
        while (names.size() > width_ && names.back().isEmpty()) {
            names.removeLast();
        }
        // A separator ends each row, or R has left its row names unnamed.
        const bool endsEmpty =
            std::ranges::all_of(body_, [this](const Row& row) { return row[width_ - 1].empty(); });
        const bool hasRowNames = std::ranges::all_of(body_, [](const Row& row) {
            const double number = eitherNumber(row[0]).value_or(0);
            return number == std::round(number);
        });
        if (names.size() == width_ - 1 && (endsEmpty || hasRowNames)) {
            names.insert(endsEmpty ? names.size() : 0, QString());
        }
        if (names.size() != width_) {
            throw InputError(
                QString("The header on line %1 has %2, but the rows have %3. Look for a name or a decimal "
                        "mark that is taken for a separator.")
                    .arg(header.line)
                    .arg(countText(names.size(), "name"), countText(width_, "cell")));
        }
        return names;
    }

    void nameColumns(const Row* header, const Row* units) {
        const QStringList typed = header ? typedNames(*header) : QStringList(width_);
        QHash<QString, int> uses;
        for (Index column = 0; column < width_; ++column) {
            QString name = typed[column].isEmpty() ? QString("column %1").arg(column + 1) : typed[column];
            if (units && isWord((*units)[column])) {
                static const QRegularExpression brackets(R"(^[\[(]|[\])]$)");
                name += " (" + toText((*units)[column]).remove(brackets) + ')';
            }
            QString distinct = name;
            while (uses.contains(distinct)) {
                distinct = name + " (" + QString::number(++uses[name]) + ')';
            }
            uses[distinct] = 1;
            outline_.headings[column].name = distinct;
            outline_.headings[column].isNamed = !typed[column].isEmpty();
        }
    }

    void measureRows() {
        double bytes = 0;
        for (const Row& row : body_) {
            for (const std::string_view cell : row.cells) {
                bytes += static_cast<double>(cell.size()) + 1;
            }
        }
        outline_.bytesPerRow = bytes / static_cast<double>(body_.size());
    }

    Index width_; ///< of most rows
    std::vector<std::vector<std::string_view>> buffers_;
    std::vector<Row> rows_;
    std::span<const Row> body_;
    std::vector<Index> numeric_; ///< the columns that hold mostly numbers
    Index busyColumns_ = 0;      ///< not those that only pad a spreadsheet, or hold a remark
    Outline outline_;
};

} // namespace

QString linesText(const std::vector<int>& lines) {
    QStringList numbers;
    for (Index i = 0; i < std::min<Index>(std::ssize(lines), 5); ++i) {
        numbers << QString::number(lines[i]);
    }
    return (lines.size() == 1 ? "line " : "lines ") + numbers.join(", ") +
           (std::ssize(lines) > numbers.size()
                ? QString(" and %1 more").arg(std::ssize(lines) - numbers.size())
                : "");
}

QString cellText(std::string_view cell, int line, const QString& column) {
    return quotedText(toText(cell)) + " on line " + QString::number(line) + " of " + quotedText(column);
}

bool isComment(const Row& row) {
    return (row[0].starts_with('#') || row[0].starts_with('%') || row[0].starts_with("//")) && isWord(row[0]);
}

Outline findOutline(const RowStream& rows, std::optional<int> headerLine) {
    const CellGrid sample = sampleOf(rows, headerLine.value_or(0));
    if (sample.rows() == 0) {
        throw InputError("The table is empty.");
    }
    return Outliner(sample).find(headerLine);
}

} // namespace prunescope
