#include "core/table/cell_grid.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"
#include "core/table/table_limits.h"

#include <algorithm>
#include <map>

namespace prunescope {

Index Row::filledCells() const {
    return width() - std::ranges::count(cells, std::string_view());
}

std::string_view Row::lead() const {
    const auto first = std::ranges::find_if_not(cells, &std::string_view::empty);
    const std::string_view text = first == cells.end() ? std::string_view() : *first;
    return text.ends_with(':') ? text.substr(0, text.size() - 1) : text;
}

Index CellGrid::usualWidth(Index first) const {
    std::map<Index, Index> cellsByWidth{{0, 0}};
    for (Index row = first; row < rows(); ++row) {
        cellsByWidth[width(row)] += width(row);
    }
    return std::ranges::max_element(cellsByWidth, {}, [](const auto& entry) { return entry.second; })->first;
}

void CellGrid::add(const Row& row) {
    for (const std::string_view cell : row.cells) {
        cells_.add(cell);
    }
    rowStarts_.push_back(cells_.size());
    lines_.push_back(row.line);
    if (cells() > limits::cells + limits::rows || cells_.bytes() > limits::fileBytes) {
        throw InputError("The table passes the limit of " + countText(limits::cells, "cell") + ", or " +
                         fixedText(limits::fileBytes / 1e9) + " GB, at line " + fixedText(row.line) +
                         ". The lines before it would fit.");
    }
}

Row CellGrid::row(Index index, std::vector<std::string_view>& buffer) const {
    buffer.resize(width(index));
    for (Index column = 0; column < width(index); ++column) {
        buffer[column] = cells_[rowStarts_[index] + column];
    }
    return {lines_[index], buffer};
}

void CellGrid::visit(const RowVisitor& visitor, Index leastWidth) const {
    std::vector<std::string_view> buffer;
    for (Index index = 0; index < rows(); ++index) {
        buffer.resize(std::max(leastWidth, row(index, buffer).width()));
        if (!visitor({lines_[index], buffer})) {
            return;
        }
    }
}

void CellGrid::visitTransposed(const RowVisitor& visitor, Index leastWidth) const {
    const Index length = std::max(leastWidth, usualWidth());
    std::vector<std::string_view> buffer;
    std::vector<Index> variables;
    for (Index index = 0; index < rows(); ++index) {
        const Row each = row(index, buffer);
        const bool fits = leastWidth > 0 || each.width() == length;
        const bool isRemark =
            std::ranges::none_of(each.cells, looksLikeNumber) && (!fits || each.filledCells() <= 1);
        if (isRemark || (!fits && each[0].starts_with('#'))) {
            continue;
        }
        if (!fits) {
            throw InputError(
                QString("Line %1 has %2, but the others have %3, so the table cannot be transposed.")
                    .arg(each.line)
                    .arg(countText(each.width(), "cell"))
                    .arg(length));
        }
        variables.push_back(index);
    }
    limits::require(length - 1, std::ssize(variables));
    buffer.resize(variables.size());
    for (Index column = 0; column < length; ++column) {
        std::ranges::transform(variables, buffer.begin(), [&](Index index) {
            return column < width(index) ? cells_[rowStarts_[index] + column] : std::string_view();
        });
        if (!visitor({static_cast<int>(column + 1), buffer})) {
            return;
        }
    }
}

} // namespace prunescope
