#pragma once

#include "core/base/index.h"

#include <QStringList>

#include <cstdint>
#include <vector>

namespace prunescope {

enum class Role {
    Used,   ///< the model trains on it
    Label,  ///< kept for colouring and export
    Ignored ///< holds no information, or the user set it aside
};

struct Column {
    QString name;
    Role role = Role::Used;
    QString reason{}; ///< why it is not used

    /// NaN where a cell is missing. Empty in a column of text.
    std::vector<double> numbers{};

    /// A label's cells as they were typed: indices into `levels`, or `noLevel` where a cell is missing.
    std::vector<std::int32_t> codes{};
    QStringList levels{};
    static constexpr std::int32_t noLevel = -1;

    bool isNumeric() const { return !numbers.empty(); }
    Index missingCount() const;
    /// Empty for a missing cell.
    QString text(Index row) const;
};

struct Table {
    QString name;
    Index rows = 0;
    std::vector<Column> columns{};
    QStringList notes{}; ///< whatever was guessed or left out while reading

    std::vector<const Column*> withRole(Role role) const;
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

} // namespace prunescope
