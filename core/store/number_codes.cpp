#include "core/store/number_codes.h"

namespace prunescope {
namespace {

using Word = std::uint64_t;
constexpr Word topBit = Word{1} << 63U;

/// Between two's complement and sign with magnitude, either way. A small difference then has zeros at the
/// top, and one between truncated numbers has them at the bottom.
Word flipped(Word word) {
    return (word & topBit) == 0 ? word : (0 - word) | topBit;
}

/// LEB128 of 0, −1, 1, −2, … as 0, 1, 2, 3, …, so that a count from −64 to 63 takes one byte.
Bytes packedCounts(const Eigen::ArrayXXd& counts) {
    constexpr Index mostBytes = 10;
    const auto room =
        std::make_unique_for_overwrite<std::uint8_t[]>(mostBytes * counts.size()); // NOLINT(*-c-arrays)
    std::uint8_t* next = room.get();
    for (const double count : std::span(counts.data(), counts.size())) {
        const auto whole = static_cast<std::int64_t>(std::abs(count) < 0x1p62 ? count : 0);
        Word word = (static_cast<Word>(whole) << 1U) ^ static_cast<Word>(whole >> 63U);
        for (; word >= 0x80; word >>= 7U) {
            *next++ = static_cast<std::uint8_t>(word | 0x80U);
        }
        *next++ = static_cast<std::uint8_t>(word);
    }
    return {room.get(), next};
}

void addCounts(const Bytes& bytes, Eigen::ArrayXXd& counts, const char* name) {
    auto next = bytes.begin();
    for (double& count : std::span(counts.data(), counts.size())) {
        Word word = 0;
        for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
            if (next == bytes.end() || shift >= 64) {
                Fields::require(false, name);
            }
            byte = *next++;
            word |= Word{byte & 0x7FU} << shift;
        }
        count += static_cast<double>(static_cast<std::int64_t>((word >> 1U) ^ (0 - (word & 1U))));
    }
    Fields::require(next == bytes.end(), name);
}

} // namespace

Bytes packedSeries(std::span<const double> numbers) {
    std::vector<Word> differences(numbers.size());
    Word before = 0;
    std::ranges::transform(numbers, differences.begin(), [&](double number) {
        const auto bits = std::bit_cast<Word>(number);
        return flipped(bits - std::exchange(before, bits));
    });
    Bytes bytes(sizeof(Word) * numbers.size());
    auto next = bytes.begin();
    for (unsigned shift = 0; shift < 64; shift += 8) {
        next = std::ranges::transform(differences, next, [shift](Word word) {
                   return static_cast<std::uint8_t>(word >> shift);
               }).out;
    }
    return bytes;
}

std::vector<double> unpackedSeries(const Bytes& bytes) {
    std::vector<Word> differences(bytes.size() / sizeof(Word));
    auto next = bytes.begin();
    for (unsigned shift = 0; shift < 64; shift += 8) {
        for (Word& word : differences) {
            word |= Word{*next++} << shift;
        }
    }
    std::vector<double> numbers(differences.size());
    Word bits = 0;
    std::ranges::transform(differences, numbers.begin(),
                           [&](Word word) { return std::bit_cast<double>(bits += flipped(word)); });
    return numbers;
}

void writeSeries(Fields& fields, Index count, const std::function<void(Index, std::vector<double>&)>& get) {
    std::vector<int> lengths;
    std::vector<double> series;
    std::vector<double> numbers;
    for (Index i = 0; i < count; ++i) {
        get(i, numbers);
        lengths.push_back(static_cast<int>(numbers.size()));
        series.resize(std::max(series.size(), numbers.size() * count));
        for (Index place = 0; place < std::ssize(numbers); ++place) {
            series[place * count + i] = numbers[place];
        }
    }
    const Bytes bytes = packedSeries(series);
    fields("lengths", lengths)("series", bytes);
}

double truncated(double number, int digits) {
    return std::bit_cast<double>(std::bit_cast<Word>(number) &
                                 (~Word{0} << static_cast<unsigned>(allDigits - digits)));
}

void describeOnGrid(Fields& fields, const char* name, Eigen::Ref<Eigen::ArrayXXd> values,
                    const Eigen::ArrayXXd& steps, const Eigen::ArrayXXd& guesses) {
    Eigen::ArrayXXd counts = (guesses / steps).rint();
    Bytes bytes;
    if (fields.isReading()) {
        fields(name, bytes);
        addCounts(bytes, counts, name);
    } else {
        const Eigen::ArrayXXd guessed = std::exchange(counts, (values / steps).rint());
        bytes = packedCounts(counts - guessed);
        fields(name, bytes);
    }
    values = counts * steps;
}

} // namespace prunescope
