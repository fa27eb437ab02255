#include "core/table/cell_value.h"

#include "core/base/text.h"

#include <QByteArray>
#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace prunescope {
namespace {

constexpr double none = std::numeric_limits<double>::quiet_NaN();

using Spellings = std::initializer_list<std::string_view>;

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

double parsePlain(std::string_view text, char decimal) {
    double value = 0;
    const char* const end = std::to_address(text.end());
    const fast_float::parse_options options(fast_float::chars_format::general, decimal);
    const auto [stop, error] =
        fast_float::from_chars_advanced(std::to_address(text.begin()), end, value, options);
    return error == std::errc() && stop == end && std::isfinite(value) ? value : none;
}

/// Takes whichever of the spellings the text starts with off it, and returns that.
std::string_view takeFront(std::string_view& text, Spellings spellings) {
    for (const std::string_view spelling : spellings) {
        if (text.starts_with(spelling)) {
            text.remove_prefix(spelling.size());
            return spelling;
        }
    }
    return {};
}

std::string_view takeDigits(std::string_view& text) {
    const std::string_view digits(text.begin(), std::ranges::find_if_not(text, isDigit));
    text.remove_prefix(digits.size());
    return digits;
}

/// The whole part, without its thousands separators: "1,234,567", or "12,34,567" as in India.
std::optional<std::string> takeWholePart(std::string_view& text, char decimal) {
    std::string digits(takeDigits(text));
    if (digits.empty() || digits.size() > 3 || digits.front() == '0') {
        return digits;
    }
    std::string_view ahead = text;
    const std::string_view mark =
        takeFront(ahead, {decimal == '.' ? "," : ".", " ", "\u00a0", "\u202f", "\u2009", "'", "’"});
    if (mark.empty() || ahead.empty() || !isDigit(ahead.front())) {
        return digits;
    }
    const bool mayPair = mark == "," && digits.size() <= 2;
    std::string_view group;
    while (text.size() > mark.size() && isDigit(text[mark.size()]) && !takeFront(text, {mark}).empty()) {
        if (!group.empty() && group.size() != 3 && (!mayPair || group.size() != 2)) {
            return std::nullopt;
        }
        group = takeDigits(text);
        digits += group;
    }
    return group.size() == 3 ? std::optional(digits) : std::nullopt;
}

/// Takes the spaces, units and signs that may stand on either side of the digits, and returns the signs.
std::string takeTrimmings(std::string_view& text) {
    std::string signs;
    while (true) {
        if (const auto sign = takeFront(text, {"+", "-", "−", "–", "(", ")"}); !sign.empty()) {
            signs += sign.size() > 1 ? "-" : sign;
        } else if (takeFront(text, {" ", "\u00a0", "\u202f", "%", "$", "€", "£", "¥", "₹"}).empty()) {
            return signs;
        }
    }
}

/// As people and spreadsheets write numbers: "−1,234.5", "1 234,5", "12 %", "$7", Fortran's "1.0D+03", and
/// the accountant's negatives "(7)" and "7-".
[[gnu::noinline]] double parseDecorated(std::string_view text, char decimal) {
    // Most text, dates included, is ruled out at a glance.
    if (text.empty() || (text.front() >= 'A' && text.front() <= 'z') ||
        std::ranges::any_of(text, [](char character) { return character == ':' || character == '/'; })) {
        return none;
    }
    std::string halfWidth;
    if (text.contains("\xEF\xBC")) { // full-width forms, as East Asian keyboards type them
        text = halfWidth = toText(text).normalized(QString::NormalizationForm_KC).toStdString();
    }
    const std::string signs = takeTrimmings(text);
    std::optional<std::string> plain = takeWholePart(text, decimal);
    if (!plain) {
        return none;
    }
    if (!takeFront(text, {{&decimal, 1}}).empty()) {
        (*plain += decimal) += takeDigits(text);
    }
    if (text.size() > 1 && (text[0] == 'e' || text[0] == 'E' || (text[0] == 'D' && !isDigit(text[1])))) {
        text.remove_prefix(1);
        const std::string_view sign = takeFront(text, {"+", "-", "−"});
        (*plain += sign.empty() || sign == "+" ? "e" : "e-") += takeDigits(text);
    }
    const std::string after = takeTrimmings(text);
    const bool isNegative = (signs == "(" && after == ")") || signs + after == "-";
    if (!text.empty() || !(isNegative || (after.empty() && (signs.empty() || signs == "+")))) {
        return none;
    }
    const double value = parsePlain(*plain, decimal);
    return isNegative ? -value : value;
}

} // namespace

double numberOrNaN(std::string_view text, char decimal) {
    const double value = parsePlain(text, decimal);
    return std::isnan(value) ? parseDecorated(text, decimal) : value;
}

std::optional<double> eitherNumber(std::string_view text) {
    const auto number = parseNumber(text, '.');
    return number ? number : parseNumber(text, ',');
}

bool looksLikeNumber(std::string_view text) {
    return eitherNumber(text).has_value();
}

std::vector<double> numbersAmong(const QStringList& texts) {
    std::vector<double> numbers;
    for (const QString& text : texts) {
        if (const auto number = eitherNumber(text.toStdString())) {
            numbers.push_back(*number);
        }
    }
    return numbers;
}

bool isAnyOf(std::string_view text, Spellings spellings) {
    return std::ranges::any_of(spellings, [text](std::string_view spelling) {
        return text.size() == spelling.size() &&
               (text.empty() || qstrnicmp(&text.front(), &spelling.front(), text.size()) == 0);
    });
}

bool isMissing(std::string_view text) {
    return isAnyOf(text, {"",        "na",      "n/a",   "n.a.",   "nan",   "-nan", "<na>", "null",
                          "\\n",     "missing", "?",     ".",      "..",    "*",    "-",    "--",
                          "---",     "–",       "—",     "inf",    "-inf",  "+inf", "#n/a", "#div/0!",
                          "#value!", "#num!",   "#ref!", "#name?", "#null!"});
}

bool isWord(std::string_view text) {
    return !isMissing(text) && !looksLikeNumber(text);
}

bool wouldRunAsFormula(std::string_view text) {
    return text.find_first_of("=+-@\t\r") == 0 && !looksLikeNumber(text);
}

} // namespace prunescope
