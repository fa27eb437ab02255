#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace prunescope {

/// A finite number, perhaps with a sign, thousands separators or a percent sign. It never depends on the
/// locale.
std::optional<double> parseNumber(std::string_view text, char decimal);

/// With either decimal mark.
bool looksLikeNumber(std::string_view text);

/// Empty, or a usual spelling of "no value" such as NA, null or #DIV/0!, in any letter case.
bool isMissing(std::string_view text);

/// Neither a number nor missing.
bool isWord(std::string_view text);

} // namespace prunescope
