#pragma once

#include "core/table/cell_grid.h"

namespace prunescope {

/// Where a table starts among titles and comments, and what its columns are, judged by its first rows.
struct Outline {
    struct Heading {
        QString name; ///< different from all the others
        bool isNamed = false;
        bool isNumeric = false;
        bool needsText = false; ///< it holds words, or codes such as 007
    };

    std::vector<Heading> headings{};
    std::vector<std::vector<std::string>> headerRows{}; ///< the names, and any units or further rows
    int headerLine = 0;
    int firstLine = 0;               ///< of the data
    std::optional<int> footerLine{}; ///< of the statistics that close the table, once they are known
    QStringList notes{};
    double bytesPerRow = 1; ///< at least
};

/// "lines 3, 4 and 7 more"
QString linesText(const std::vector<int>& lines);

/// "“1,5” on line 3 of “flow”"
QString cellText(std::string_view cell, int line, const QString& column);

bool isComment(const Row& row);

/// Throws InputError.
Outline findOutline(const RowStream& rows, std::optional<int> headerLine);

} // namespace prunescope
