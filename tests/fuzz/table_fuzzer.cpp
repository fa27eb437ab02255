// The parsers that are ours, for libFuzzer. FUZZ_FORMAT is text, npy or xlsx. Any input must end in a table
// that holds together, or in an InputError.

#include "tests/support/tables.h"
#include "tests/support/workbooks.h"

#include <cstdint>
#include <cstdlib>

using namespace prunescope;

namespace {

/// The first byte chooses the options.
ReadOptions optionsOf(unsigned int bits) {
    ReadOptions options;
    options.dialect.transpose = (bits & 1U) != 0;
    options.dialect.headerLine =
        (bits & 2U) != 0 ? std::optional(static_cast<int>(bits >> 6U)) : std::nullopt;
    options.dialect.decimal = (bits & 4U) != 0 ? std::optional(',') : std::nullopt;
    options.choices.dropRows = (bits & 8U) != 0 ? "2-3" : "";
    options.choices.log = (bits & 16U) != 0 ? QStringList("a") : QStringList();
    return options;
}

/// The zip format is a library's, and its checksums would stop a fuzzer. So the input is the XML parts,
/// between null bytes.
QByteArray workbookOf(const QByteArray& input) {
    const QByteArrayList parts = input.split('\0');
    const testing::WorkbookXml usual{{}};
    return testing::zipped({parts.value(0), parts.value(1, usual.strings), parts.value(2, usual.styles),
                            parts.value(3, usual.book), parts.value(4, usual.links)});
}

bool holdsTogether(const Table& table) {
    const auto isWhole = [&](const Column& column) {
        return (column.isNumeric() || !column.texts.empty()) &&
               (!column.isNumeric() || std::ssize(column.numbers) == table.rows) &&
               (column.texts.empty() || column.texts.size() == table.rows) &&
               (column.role == Role::Used) == column.reason.isEmpty();
    };
    return table.rows > 0 && std::ranges::all_of(table.columns, isWhole) &&
           std::ranges::none_of(prepareDataset(table, true).values,
                                [](double value) { return std::isinf(value); });
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const QByteArray format = qgetenv("FUZZ_FORMAT");
    if (size == 0) {
        return 0;
    }
    QByteArray bytes(reinterpret_cast<const char*>(data + 1), static_cast<Index>(size - 1));
    if (format == "xlsx") {
        bytes = workbookOf(bytes);
    } else if (format == "npy") {
        bytes.prepend("\x93NUMPY");
    }
    testing::refusalBy([&] {
        if (!holdsTogether(testing::parseTable(bytes, optionsOf(data[0])))) {
            std::abort();
        }
    });
    return 0;
}
