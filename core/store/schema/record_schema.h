#pragma once

#include "core/history/history.h"
#include "core/store/number_codes.h"

// What a saved run holds of a History: each field of the records, as series over the iterations.
namespace prunescope {

/// The binary digits that a record's numbers keep after the first. Its cost keeps all, and so does every
/// number at a landmark and in the last record.
struct RecordDigits {
    int costParts = allDigits;
    int strengths = allDigits;
    int others = allDigits; ///< which only plots show; history.csv has the rest
};

void writeHistory(Fields& fields, const History& history, RecordDigits digits);
History readHistory(Fields& fields, Method method);

} // namespace prunescope
