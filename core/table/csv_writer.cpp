#include "core/table/csv_writer.h"

#include "core/table/cell_value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace prunescope {

CsvWriter& CsvWriter::operator<<(double number) {
    if (!std::isnan(number)) {
        std::array<char, 32> digits{};
        row_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
    }
    row_ += ',';
    return *this;
}

CsvWriter& CsvWriter::operator<<(Index number) {
    row_ += QByteArray::number(number) + ',';
    return *this;
}

CsvWriter& CsvWriter::operator<<(const QString& text) {
    QByteArray cell = text.toUtf8();
    if (wouldRunAsFormula(cell.toStdString())) {
        cell.prepend('\'');
    }
    // Semicolons and tabs separate cells for some spreadsheets, which would let a formula start after them.
    if (std::ranges::any_of(
            cell, [](char character) { return QByteArrayView(",\"\n\r;\t").contains(character); })) {
        cell = '"' + cell.replace('"', "\"\"") + '"';
    }
    row_ += cell + ',';
    return *this;
}

void CsvWriter::endRow() {
    row_.back() = '\n';
    file_.write(row_);
    row_.resize(0);
}

void writeTable(const Table& table, const QString& path, const Progress& progress) {
    CsvWriter csv(path);
    for (const Column& column : table.columns) {
        csv << column.name;
    }
    csv.endRow();
    for (Index row = 0; row < table.rows; ++row) {
        progress.reach(row, table.rows);
        for (const Column& column : table.columns) {
            column.isNumeric() && column.role != Role::Label ? csv << column.numbers[row]
                                                             : csv << column.text(row);
        }
        csv.endRow();
    }
    csv.commit();
}

} // namespace prunescope
