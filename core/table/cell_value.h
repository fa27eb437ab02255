#pragma once

#include <QStringList>

#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace prunescope {

/// A finite number, perhaps with a sign, thousands separators, and a percent or currency sign. It never
/// depends on the locale.
double numberOrNaN(std::string_view text, char decimal);

/// The same. Returned from a call, an optional double passes through memory, which doubles the time of a
/// parse.
inline std::optional<double> parseNumber(std::string_view text, char decimal) {
    const double number = numberOrNaN(text, decimal);
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

/// With a decimal point or else a comma.
std::optional<double> eitherNumber(std::string_view text);
bool looksLikeNumber(std::string_view text);

/// Those of the texts that are numbers.
std::vector<double> numbersAmong(const QStringList& texts);

/// In any letter case.
bool isAnyOf(std::string_view text, std::initializer_list<std::string_view> spellings);

/// Empty, or a usual spelling of "no value" such as NA, null or #DIV/0!, in any letter case.
bool isMissing(std::string_view text);

/// Neither a number nor missing.
bool isWord(std::string_view text);

/// Whether a spreadsheet would run this text, unless it had an apostrophe in front.
bool wouldRunAsFormula(std::string_view text);

} // namespace prunescope
