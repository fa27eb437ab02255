#include "core/table/body_rows.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"

#include <algorithm>
#include <map>
#include <set>

namespace prunescope {
namespace {

constexpr auto footer = "a footer or summary below the table";

bool isTotal(std::string_view lead) {
    return isAnyOf(lead, {"total", "totals", "subtotal", "sub-total", "grand total"});
}

class BodyFilter {
public:
    BodyFilter(const Outline& outline, const std::function<void(const Row&)>& take)
        : outline_(outline), take_(take), width_(std::ssize(outline.headings)) {}

    void add(const Row& row) {
        constexpr Index longestFooter = 30;
        const std::string_view lead = row.lead();
        if (row.line < outline_.firstLine) {
            return;
        }
        if (lead.empty() && row.filledCells() == 0) {
            emptyRows_ += row.width() > 1 ? 1 : 0;
        } else if (outline_.footerLine && row.line >= *outline_.footerLine && !isTotal(lead)) {
            leftOut_[footer].push_back(row.line);
        } else if (isComment(row) && (widthOf(row) != width_ || !holdsNumbers(row))) {
            leftOut_["a comment"].push_back(row.line);
        } else if (repeatsHeader(row)) {
            leftOut_["the header again"].push_back(row.line);
        } else if (reordersHeader(row)) {
            throw InputError(QString("Line %1 is a header that differs from the first, so the columns below "
                                     "it may be others. Give each table a file of its own.")
                                 .arg(row.line));
        } else if (isTotal(lead)) {
            leftOut_["a total"].push_back(row.line);
        } else if (mayBeFooter(row, lead) && waiting_.rows() < longestFooter) {
            waiting_.add(row);
        } else {
            takeWaiting();
            takeRow(row);
        }
    }

    QStringList finish() {
        if (!hasData_) {
            takeWaiting();
        }
        bool isFirst = true;
        waiting_.visit([&](const Row& row) {
            const bool isCut =
                looksLikeNumber(row[0]) || (!outline_.headings[0].isNumeric && holdsNumbers(row));
            if (isCut && !std::exchange(isFirst, false)) {
                takeRow(row); // which refuses it: only one line can have been cut off
            }
            leftOut_[isCut ? "incomplete" : footer].push_back(row.line);
            return true;
        });
        QStringList notes;
        for (const auto& [why, lines] : leftOut_) {
            notes << "Left out " + linesText(lines) + ": " + why + '.';
        }
        if (emptyRows_ > 0) {
            notes << "Left out " + countText(emptyRows_, "row") + " with nothing but separators.";
        }
        return notes;
    }

private:
    /// Without any empty cells beyond the table.
    Index widthOf(const Row& row) const {
        Index width = row.width();
        while (width > width_ && row[width - 1].empty()) {
            --width;
        }
        return width;
    }

    bool holdsNumbers(const Row& row) const {
        for (Index column = 0; column < width_; ++column) {
            if (outline_.headings[column].isNumeric && looksLikeNumber(row[column])) {
                return true;
            }
        }
        return false;
    }

    bool repeatsHeader(const Row& row) const {
        // Two numbers may recur by chance.
        return std::ranges::any_of(outline_.headerRows,
                                   [&](const auto& cells) { return std::ranges::equal(row.cells, cells); }) &&
               (row.width() > 2 || std::ranges::any_of(row.cells, isWord));
    }

    /// The names again, but in other places.
    bool reordersHeader(const Row& row) const {
        if (outline_.headerRows.empty() || !isWord(row.lead()) || holdsNumbers(row)) {
            return false;
        }
        const std::set<std::string_view> names(outline_.headerRows.front().begin(),
                                               outline_.headerRows.front().end());
        return 2 * std::ranges::count_if(
                       row.cells,
                       [&](std::string_view cell) { return !cell.empty() && names.contains(cell); }) >
               width_;
    }

    bool mayBeFooter(const Row& row, std::string_view lead) const {
        if (widthOf(row) != width_) {
            return widthOf(row) < width_ || !holdsNumbers(row);
        }
        // In a spreadsheet, a remark has as many cells as any row. Under a label it may be a row without
        // values.
        return !row[0].empty() && row[1].empty() && row.filledCells() == 1 && isWord(lead) &&
               (outline_.headings[0].isNumeric || lead.contains(' '));
    }

    void takeWaiting() {
        if (waiting_.rows() > 0) {
            std::exchange(waiting_, {}).visit([this](const Row& row) {
                takeRow(row);
                return true;
            });
        }
    }

    void takeRow(const Row& row) {
        if (widthOf(row) != width_) {
            throw InputError(QString("Line %1 has %2, but the other rows have %3. Look there for a missing "
                                     "or extra separator.")
                                 .arg(row.line)
                                 .arg(countText(widthOf(row), "cell"))
                                 .arg(width_));
        }
        hasData_ = true;
        take_(row);
    }

    const Outline& outline_;
    const std::function<void(const Row&)>& take_;
    Index width_;
    CellGrid waiting_; ///< rows that are a footer if nothing follows them
    bool hasData_ = false;

    Index emptyRows_ = 0;
    std::map<QString, std::vector<int>> leftOut_;
};

} // namespace

QStringList forEachDataRow(const RowStream& rows, const Outline& outline,
                           const std::function<void(const Row&)>& take) {
    BodyFilter filter(outline, take);
    rows([&](const Row& row) {
        filter.add(row);
        return true;
    });
    return filter.finish();
}

} // namespace prunescope
