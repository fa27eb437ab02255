#pragma once

#include "core/base/output_file.h"
#include "core/base/progress.h"
#include "core/table/table.h"

namespace prunescope {

/// Comma-separated UTF-8, with numbers at full precision.
class CsvWriter {
public:
    explicit CsvWriter(const QString& path) : file_(path) {}

    /// NaN leaves the cell empty.
    CsvWriter& operator<<(double number);
    CsvWriter& operator<<(Index number);
    /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
    CsvWriter& operator<<(const QString& text);
    void endRow();
    void commit() { file_.commit(); }

private:
    OutputFile file_;
    QByteArray row_; ///< with a comma after each cell
};

/// Labels keep the spelling that they were read with.
void writeTable(const Table& table, const QString& path, const Progress& progress = {});

} // namespace prunescope
