#pragma once

#include "core/table/table.h"

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace prunescope {

/// A stored number as a cell. A float becomes the decimal that it prints as, just as in a text file.
template <typename Stored>
double cellOf(Stored stored) {
    auto value = static_cast<double>(stored);
    if (!std::isfinite(value)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if constexpr (std::is_same_v<Stored, float>) {
        std::array<char, 32> digits{};
        std::from_chars(digits.begin(), std::to_chars(digits.begin(), digits.end(), stored).ptr, value);
    }
    return value;
}

/// Builds a table from a binary file's numbers, in the order that they are stored.
class NumberMatrix {
public:
    enum class Order { ByRows, ByColumns };

    /// Throws InputError if it is empty or past the limits.
    NumberMatrix(Index rows, Index columns, Order order, const Dialect& dialect);

    void add(double cell);
    Table finish() { return std::move(table_); }

private:
    Table table_;
    bool fillsColumns_;
    Index next_ = 0; ///< the column that the next cell goes to
    std::vector<double> missingCodes_;
};

} // namespace prunescope
