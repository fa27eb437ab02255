#pragma once

#include "core/table/read_options.h"
#include "core/table/text_cells.h"

#include <array>
#include <cmath>

namespace prunescope {

enum class Role {
    Used,   ///< the model trains on it
    Label,  ///< kept for colouring and export
    Ignored ///< holds no information, or the user set it aside
};

constexpr const char* nameOf(Role role) {
    return std::array{"used", "label", "ignored"}.at(static_cast<std::size_t>(role));
}

struct Column {
    QString name;
    Role role = Role::Used;
    QString reason{}; ///< why it is not used

    /// NaN where a cell is missing. Empty in a column of text.
    std::vector<double> numbers{};
    /// The cells as they were typed, with a missing one empty. Only where the numbers would not tell them.
    TextCells texts{};

    /// If set, the model sees ln(x + this).
    std::optional<double> logShift{};
    QString nearCopyOf{};
    bool isTime = false; ///< or dates, or a count of the rows

    bool isPixel = false;

    bool isNumeric() const { return !numbers.empty(); }
    double transformed(double number) const { return logShift ? std::log(number + *logShift) : number; }
    Index missingCount() const;
    /// Empty for a missing cell.
    QString text(Index row) const;
};

/// A cell that lies far from the rest of its column.
struct Extreme {
    Index row = 0;
    Index column = 0;
    double distance = 0; ///< from the median, in robust standard deviations
};

/// The pixels go along each line in turn, from the top.
struct ImageSize {
    Index width = 0;
    Index height = 0;
};

struct Table {
    QString name;
    Index rows = 0;
    std::vector<Column> columns{};
    QStringList notes{}; ///< whatever was guessed or left out while reading

    Dialect dialect{};               ///< as it was read, with the guesses filled in
    std::vector<int> lines{};        ///< where each row is in the file; empty if the format has no lines
    std::vector<int> rowNumbers{};   ///< empty unless the user has left rows out
    std::vector<Extreme> extremes{}; ///< the farthest, first

    std::vector<std::vector<double>> trueSources{}; ///< of made-up data
    std::vector<double> codes{};                    ///< such as −999, which were made missing

    std::optional<ImageSize> image{};

    std::vector<const Column*> withRole(Role role) const;
    /// What users call the row: its place from 1, counting any that they have left out.
    Index rowNumber(Index row) const { return rowNumbers.empty() ? row + 1 : rowNumbers[row]; }
    /// "on line 11 of “flow”"
    QString placeOf(Index row, const Column& column) const;
};

/// Of the cells that are not missing.
struct Statistics {
    Index count = 0;
    double mean = 0;
    double sd = 0; ///< with divisor n
    double lowest = 0;
    double highest = 0;
};

Statistics statisticsOf(const std::vector<double>& numbers);

/// At most `count` of the numbers that are not missing, from a RowSample.
std::vector<double> sampleOf(const std::vector<double>& numbers, Index count);

/// The value that this share of a sample lies below. It reorders the sample.
double quantileOf(std::vector<double>& sample, double share);

} // namespace prunescope
