#include "core/table/outline.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"
#include "core/table/table_limits.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <map>

namespace prunescope {
namespace {

/// The header is looked for in this many rows, and the columns' kinds are judged by as many from across the
/// file.
constexpr Index sampleRows = 200;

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

class Outliner {
public:
    explicit Outliner(const CellGrid& grid) : grid_(grid) {
        std::map<Index, Index> cellsByWidth;
        for (Index row = 0; row < grid.rows(); ++row) {
            cellsByWidth[grid.width(row)] += grid.width(row);
        }
        width_ =
            std::ranges::max_element(cellsByWidth, {}, [](const auto& entry) { return entry.second; })->first;
        if (width_ > limits::columns) {
            throw InputError("The table has " + countText(width_, "column") + ", and the limit is " +
                             fixedText(limits::columns) + ". If each line is one variable, use --transpose.");
        }
        for (Index column = 0; column < width_; ++column) {
            Index numbers = 0;
            Index words = 0;
            for (Index row = grid.rows() - 1; row >= 0; row -= piecesOf(grid.rows(), sampleRows)) {
                if (grid.width(row) == width_ && !isMissing(grid.cell(row, column))) {
                    ++(looksLikeNumber(grid.cell(row, column)) ? numbers : words);
                }
            }
            if (numbers > 0 && numbers + 1 >= words) {
                numeric_.push_back(column);
            }
        }
    }

    Outline find(std::optional<int> headerLine) {
        header_ = headerLine ? rowAtLine(*headerLine) : guessHeader();
        Index first = header_ ? *header_ + 1 : firstFullRow();
        for (Index row = 0; row < header_.value_or(first); ++row) {
            leaveOut(row, "above the table");
        }
        if (header_ && first < grid_.rows() && isUnitsRow(first)) {
            units_ = first++;
        }
        Index end = grid_.rows();
        while (end > first + 1 && isFooter(end - 1)) {
            --end;
        }
        for (Index row = first; row < end; ++row) {
            addRow(row, row == end - 1);
        }
        for (Index row = end; row < grid_.rows(); ++row) {
            leaveOut(row, "a footer or summary below the table");
        }
        nameColumns();
        writeNotes(headerLine.has_value());
        return std::move(outline_);
    }

private:
    Index countInNumeric(Index row, bool (*test)(std::string_view)) const {
        return std::ranges::count_if(numeric_, [&](Index column) { return test(grid_.cell(row, column)); });
    }

    Index filledCells(Index row) const {
        Index filled = 0;
        for (Index column = 0; column < grid_.width(row); ++column) {
            filled += grid_.cell(row, column).empty() ? 0 : 1;
        }
        return filled;
    }

    bool isComment(Index row) const {
        return grid_.cell(row, 0).starts_with('#') && isWord(grid_.cell(row, 0));
    }
    bool isMostly(Index row, bool (*test)(std::string_view)) const {
        return 2 * countInNumeric(row, test) > std::ssize(numeric_);
    }

    bool isUnitsRow(Index row) const {
        const auto isUnit = [](std::string_view cell) {
            return cell == "-" || isWord(cell);
        }; // "-" has no dimension
        return countInNumeric(row, isUnit) > 0 && countInNumeric(row, looksLikeNumber) == 0 &&
               !isComment(row) && !repeatsHeader(row);
    }

    bool repeatsHeader(Index row) const {
        return header_ &&
               std::ranges::all_of(
                   numeric_,
                   [&](Index column) { return grid_.cell(row, column) == grid_.cell(*header_, column); }) &&
               countInNumeric(row, isWord) > 0;
    }

    bool isFooter(Index row) const {
        static const QRegularExpression summary(
            R"(^((grand )?totals?|sum|mean|average|avg|median|min|max|sd|std|stdev|count):?$)",
            QRegularExpression::CaseInsensitiveOption);
        const std::string_view start = grid_.cell(row, 0);
        return (isWord(start) && filledCells(row) == 1 &&
                (grid_.width(row) < width_ || countInNumeric(row, isWord) > 0)) ||
               summary.match(toText(start)).hasMatch();
    }

    /// Names such as 0, 1, 2 or 400, 410, 420: evenly spaced, unlike the row below.
    bool countsUp(Index row) const {
        std::vector<double> steps;
        for (std::size_t i = 1; i < numeric_.size(); ++i) {
            const auto left = parseNumber(grid_.cell(row, numeric_[i - 1]), '.');
            const auto right = parseNumber(grid_.cell(row, numeric_[i]), '.');
            if (left && right) {
                steps.push_back(*right - *left);
            }
        }
        return steps.size() >= 2 && std::ranges::all_of(steps, [&](double step) {
                   return std::abs(step - steps[0]) < 1e-6 * std::abs(step);
               });
    }

    Index firstFullRow() const {
        for (Index row = 0; row < std::min(grid_.rows(), sampleRows); ++row) {
            const bool isTitle = countInNumeric(row, looksLikeNumber) == 0 && isWord(grid_.cell(row, 0));
            if (grid_.width(row) == width_ && !isTitle) {
                return row;
            }
        }
        return 0;
    }

    /// The fullest row of words above the first row of numbers.
    std::optional<Index> guessHeader() const {
        std::optional<Index> best;
        Index row = 0;
        for (; row < std::min(grid_.rows(), sampleRows); ++row) {
            if (grid_.width(row) >= width_ && isMostly(row, looksLikeNumber) && !isComment(row)) {
                break;
            }
            const auto merit = [&](Index at) {
                return std::pair(std::abs(grid_.width(at) - width_) <= 1,
                                 filledCells(at) - (isComment(at) ? 1 : 0));
            };
            const bool hasNames =
                numeric_.empty() || countInNumeric(row, isWord) > countInNumeric(row, looksLikeNumber);
            if (hasNames && 2 * filledCells(row) > width_ && (!best || merit(row) > merit(*best))) {
                best = row;
            }
        }
        if (!best && row + 1 < grid_.rows() &&
            (countInNumeric(row, isWord) > 0 || (countsUp(row) && !countsUp(row + 1)))) {
            return row;
        }
        return best;
    }

    std::optional<Index> rowAtLine(int line) const {
        if (line == 0) {
            return std::nullopt;
        }
        for (Index row = 0; row < grid_.rows(); ++row) {
            if (grid_.line(row) == line) {
                return row;
            }
        }
        throw InputError(
            QString("The header cannot be on line %1, which is empty or past the end.").arg(line));
    }

    void addRow(Index row, bool isLast) {
        Index width = grid_.width(row);
        while (width > width_ && grid_.cell(row, width - 1).empty()) {
            --width;
        }
        if (isComment(row) && (width != width_ || !isMostly(row, looksLikeNumber))) {
            leaveOut(row, "a comment");
        } else if (repeatsHeader(row)) {
            leaveOut(row, "the header again");
        } else if (width == width_) {
            outline_.rows.push_back(row);
        } else if (isLast && width < width_) {
            leaveOut(row, "incomplete");
        } else {
            throw InputError(QString("Line %1 has %2, but the other rows have %3. Look there for a missing "
                                     "or extra separator.")
                                 .arg(grid_.line(row))
                                 .arg(countText(width, "cell"))
                                 .arg(width_));
        }
    }

    void leaveOut(Index row, const QString& why) { leftOut_[why].push_back(grid_.line(row)); }

    bool isEmptyColumn(Index column) const {
        return std::ranges::all_of(outline_.rows, [&](Index row) { return grid_.cell(row, column).empty(); });
    }

    /// The header's cells, one per column.
    QStringList typedNames(Index header) const {
        QStringList names;
        for (Index column = 0; column < grid_.width(header); ++column) {
            names << toText(grid_.cell(header, column)).simplified();
        }
        if (names.size() > width_ && names.front() == "#") { // as NumPy writes it
            names.removeFirst();
        }
        while (names.size() > width_ && names.back().isEmpty()) {
            names.removeLast();
        }
        if (names.size() == width_ - 1) { // a separator ends each row, or R has left its row names unnamed
            names.insert(isEmptyColumn(width_ - 1) ? names.size() : 0, QString());
        }
        if (names.size() != width_) {
            throw InputError(
                QString("The header on line %1 has %2, but the rows have %3. Look for a name or a decimal "
                        "mark that is taken for a separator.")
                    .arg(grid_.line(header))
                    .arg(countText(names.size(), "name"), countText(width_, "cell")));
        }
        return names;
    }

    void nameColumns() {
        QStringList typed = header_ ? typedNames(*header_) : QStringList(width_);
        while (!typed.empty() && typed.back().isEmpty() && isEmptyColumn(typed.size() - 1)) {
            typed.removeLast();
        }
        QSet<QString> taken;
        for (Index column = 0; column < typed.size(); ++column) {
            QString name = typed[column].isEmpty() ? QString("column %1").arg(column + 1) : typed[column];
            if (units_ && isWord(grid_.cell(*units_, column))) {
                static const QRegularExpression brackets(R"(^[\[(]|[\])]$)");
                name += " (" + toText(grid_.cell(*units_, column)).remove(brackets) + ')';
            }
            QString distinct = name;
            for (int copy = 2; taken.contains(distinct); ++copy) {
                distinct = name + " (" + QString::number(copy) + ')';
            }
            taken.insert(distinct);
            outline_.names << distinct;
        }
    }

    void writeNotes(bool headerWasGiven) {
        QStringList& notes = outline_.notes;
        if (!header_ && !headerWasGiven) {
            notes << "No header was found, so the first row is read as data.";
        }
        if (units_) {
            notes << QString("Line %1 is read as the columns’ units.").arg(grid_.line(*units_));
        }
        for (const auto& [why, lines] : leftOut_) {
            notes << "Left out " + linesText(lines) + ": " + why + '.';
        }
        if (grid_.emptyRows() > 0) {
            notes << "Left out " + countText(grid_.emptyRows(), "row") + " with nothing but separators.";
        }
    }

    const CellGrid& grid_;
    Index width_ = 0;            ///< of most rows
    std::vector<Index> numeric_; ///< the columns that hold mostly numbers
    std::optional<Index> header_;
    std::optional<Index> units_;
    std::map<QString, std::vector<int>> leftOut_;
    Outline outline_;
};

} // namespace

Outline findOutline(const CellGrid& grid, std::optional<int> headerLine) {
    if (grid.rows() == 0) {
        throw InputError("The file is empty.");
    }
    Outline outline = Outliner(grid).find(headerLine);
    if (outline.rows.empty()) {
        throw InputError("There is a header but no rows of data.");
    }
    return outline;
}

} // namespace prunescope
