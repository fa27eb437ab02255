#include "core/table/decimal_vote.h"

#include "core/base/input_error.h"
#include "core/table/cell_value.h"

namespace prunescope {

void DecimalVote::count(const Row& row) {
    for (Index column = 0; column < std::ssize(outline_.headings); ++column) {
        const std::string_view cell = row[column];
        if (std::ranges::none_of(cell, [](char character) { return character == '.' || character == ','; })) {
            hasWhole_[column] =
                hasWhole_[column] || (outline_.headings[column].isNumeric && looksLikeNumber(cell));
            continue;
        }
        const bool point = parseNumber(cell, '.').has_value();
        const bool comma = parseNumber(cell, ',').has_value();
        commaLead_ += static_cast<Index>(comma) - static_cast<Index>(point);
        const auto remember = [&](QString& first) {
            if (point && comma && first.isEmpty()) {
                first = cellText(cell, row.line, outline_.headings[column].name);
            }
        };
        const bool hasComma = cell.contains(',');
        remember(hasComma ? doubtfulComma_ : doubtfulPoint_);
        if (!hasComma && cell.ends_with('0')) {
            remember(padded_[column]);
        }
    }
}

void DecimalVote::requireAWinner(std::optional<char> separator) const {
    // Three decimals are common. A point is in doubt only among semicolons, or where "1.200" stands beside
    // "955", as no way of writing decimals would have it.
    QString doubt = doubtfulComma_.isEmpty() ? "" : "The comma in " + doubtfulComma_;
    if (doubt.isEmpty() && separator == ';' && !doubtfulPoint_.isEmpty()) {
        doubt = "The point in " + doubtfulPoint_;
    }
    for (Index column = 0; doubt.isEmpty() && column < padded_.size(); ++column) {
        doubt = hasWhole_[column] && !padded_[column].isEmpty() ? "The point in " + padded_[column] : "";
    }
    if (commaLead_ == 0 && !doubt.isEmpty()) {
        throw InputError(doubt + " could be a decimal mark or a thousands separator, and no other cell "
                                 "settles it. Choose the decimal mark (--decimal).");
    }
}

QString DecimalVote::note() const {
    const QString& cell = leader() == ',' ? doubtfulPoint_ : doubtfulComma_;
    return cell.isEmpty() ? cell
                          : cell + " is read as thousands, since other cells have a decimal " +
                                (leader() == ',' ? "comma." : "point.");
}

} // namespace prunescope
