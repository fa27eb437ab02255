#include "core/table/csv_writer.h"

#include "core/table/cell_value.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace prunescope {

OutputFile::OutputFile(const QString& path) : file_(path) {
    check(file_.open(QIODevice::WriteOnly));
}

void OutputFile::write(const QByteArray& bytes) {
    check(file_.write(bytes) == bytes.size());
}

void OutputFile::commit() {
    // Qt 6.4's commit() does not notice when its own last flush fails.
    check(file_.flush() && file_.commit());
}

void OutputFile::check(bool succeeded) const {
    if (!succeeded) {
        throw std::runtime_error(
            ("Cannot write " + file_.fileName() + ": " + file_.errorString() + '.').toStdString());
    }
}

void writeWhole(const QByteArray& bytes, const QString& path) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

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
    if (!cell.isEmpty() && QByteArrayView("=+-@\t\r").contains(cell.front()) &&
        !looksLikeNumber(cell.toStdString())) {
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
