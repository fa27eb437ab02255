#include "core/table/formats/workbook_styles.h"

#include "core/table/formats/workbook_part.h"

#include <QDateTime>
#include <QHash>
#include <QRegularExpression>

#include <cmath>

namespace prunescope {
namespace {

/// ECMA-376 fixes these numbers, so a workbook does not list them.
Look builtInLook(int id) {
    const bool isDate =
        (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    if (isDate) {
        return Look::Date;
    }
    return id == 9 || id == 10 ? Look::Percent : Look::Number;
}

/// Of a format code such as "0.0%" or "d-mmm-yy".
Look lookOf(const QString& format) {
    // Quoted or escaped text, padding, colours and conditions say nothing of the number. [h] does.
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general|standard)",
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression dateParts("[dmyhs]", QRegularExpression::CaseInsensitiveOption);
    const QString bare = format.left(255).remove(literals);
    if (bare.contains(dateParts)) {
        return Look::Date;
    }
    return bare.contains('%') ? Look::Percent : Look::Number;
}

} // namespace

std::vector<Look> readLooks(WorkbookPart& styles) {
    QHash<int, Look> custom;
    std::vector<Look> looks;
    bool isInFormats = false; // conditional styles have formats too, under the same numbers
    bool isInCellStyles = false;
    while (styles.next()) {
        isInFormats = styles.opens(u"numFmts") || (isInFormats && !styles.closes(u"numFmts"));
        isInCellStyles = styles.opens(u"cellXfs") || (isInCellStyles && !styles.closes(u"cellXfs"));
        if (isInFormats && styles.opens(u"numFmt")) {
            custom[styles.attribute(u"numFmtId").toInt()] = lookOf(styles.attribute(u"formatCode"));
        } else if (isInCellStyles && styles.opens(u"xf")) {
            const int id = styles.attribute(u"numFmtId").toInt();
            looks.push_back(custom.value(id, builtInLook(id)));
        }
    }
    return looks;
}

QString dateText(double serial, bool countsFrom1904) {
    constexpr qint64 day = 86'400'000;
    if (std::isnan(serial) || serial < 0 || serial >= 3e6) { // as a spreadsheet shows what is no date
        return "####";
    }
    const qint64 elapsed = std::llround(serial * day);
    // The 1900 system counts a 29 February 1900 that never was.
    const QDate start = countsFrom1904 ? QDate(1904, 1, 1) : QDate(1899, 12, serial < 61 ? 31 : 30);
    const QString date = start.addDays(elapsed / day).toString(Qt::ISODate);
    QString time = QTime::fromMSecsSinceStartOfDay(static_cast<int>(elapsed % day))
                       .toString(elapsed % 1000 == 0 ? Qt::ISODate : Qt::ISODateWithMs);
    if (elapsed < day) {
        return time;
    }
    return elapsed % day == 0 ? date : date + ' ' + time;
}

} // namespace prunescope
