#pragma once

#include <QString>

#include <vector>

namespace prunescope {

class WorkbookPart;

/// What a workbook's number format makes of a number.
enum class Look { Number, Percent, Date };

/// For each cell style in styles.xml.
std::vector<Look> readLooks(WorkbookPart& styles);

/// A serial number of days as "2024-03-01", "2024-03-01 12:30:00" or, under one day, "12:30:00".
QString dateText(double serial, bool countsFrom1904);

} // namespace prunescope
