#include "core/table/cell_value.h"

#include "core/base/text.h"

#include <QRegularExpression>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace prunescope {
namespace {

std::optional<double> parsePlain(std::string_view text, char decimal) {
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* const end = std::to_address(text.end());
    const fast_float::parse_options options(fast_float::chars_format::general, decimal);
    const auto [stop, error] =
        fast_float::from_chars_advanced(std::to_address(text.begin()), end, value, options);
    return error == std::errc() && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

QRegularExpression decoratedShape(char decimal, char grouping) {
    const auto digits =
        QString(R"(([1-9]\d{0,2}([\h'’%2])\d{3}(?:\3\d{3})*|\d*)((?:[%1]\d+)?(?:[eE][-+]?\d+)?))");
    return QRegularExpression(R"(^\h*([-+−(]?))" + digits.arg(decimal).arg(grouping) + R"(\h*%?([-)]?)\h*$)");
}

/// As spreadsheets display numbers: "−1,234.5", "1 234,5", "12 %", and the accountant's negatives "(7)" and
/// "7-".
std::optional<double> parseDecorated(std::string_view text, char decimal) {
    static const QRegularExpression withPoint = decoratedShape('.', ',');
    static const QRegularExpression withComma = decoratedShape(',', '.');
    const QRegularExpressionMatch match = (decimal == '.' ? withPoint : withComma).match(toText(text));
    const QString sign = match.captured(1) + match.captured(5);
    const bool negative = sign == "-" || sign == "−" || sign == "()";
    if (!match.hasMatch() || !(negative || sign == "+" || sign.isEmpty())) {
        return std::nullopt;
    }
    const QString digits = match.captured(2).remove(match.captured(3)) + match.captured(4);
    return parsePlain((negative ? '-' + digits : digits).toStdString(), decimal);
}

} // namespace

std::optional<double> parseNumber(std::string_view text, char decimal) {
    if (const auto value = parsePlain(text, decimal)) {
        return value;
    }
    const bool startsWithLetter = !text.empty() && text.front() >= 'A' && text.front() <= 'z';
    return text.empty() || startsWithLetter ? std::nullopt : parseDecorated(text, decimal);
}

bool looksLikeNumber(std::string_view text) {
    return parseNumber(text, '.') || parseNumber(text, ',');
}

bool isMissing(std::string_view text) {
    static constexpr auto spellings = std::to_array<std::string_view>(
        {"",        "na",   "n/a",  "n.a.",    "nan",     "-nan",  "<na>",  "null",
         "missing", "?",    ".",    "-",       "--",      "–",     "—",     "inf",
         "-inf",    "+inf", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?"});
    return std::ranges::any_of(spellings, [text](std::string_view spelling) {
        return text.size() == spelling.size() &&
               (text.empty() || qstrnicmp(&text.front(), &spelling.front(), text.size()) == 0);
    });
}

bool isWord(std::string_view text) {
    return !isMissing(text) && !looksLikeNumber(text);
}

} // namespace prunescope
