#pragma once

#include "core/base/index.h"

#include <QString>

#include <string_view>

namespace prunescope {

inline QString toText(std::string_view utf8) {
    return QString::fromUtf8(QByteArrayView(utf8));
}

/// "−1,556.2": for people to read, and the same in every locale.
QString fixedText(double value, int decimals = 0);

/// "0.104", "3,750" or "2.3×10⁻⁷".
QString significantText(double value, int digits = 3);

/// "10⁻⁷"
QString powerOfTenText(int exponent);

/// "1 row", "1,000 rows"
QString countText(Index count, const QString& noun);

/// A user's text in quotation marks, cut short if it is long.
QString quotedText(const QString& text);

} // namespace prunescope
