#include "core/table/summary_rows.h"

#include "core/table/cell_value.h"

#include <algorithm>
#include <array>
#include <map>

namespace prunescope {
namespace {

enum class Kind { Sum, Mean, Count, Sd, SampleSd, Variance, MeanError, Lowest, Highest, Median };

/// Those that can be known without a name.
constexpr std::array exactKinds{Kind::Sum,      Kind::Mean,      Kind::Count,  Kind::Sd,     Kind::SampleSd,
                                Kind::Variance, Kind::MeanError, Kind::Lowest, Kind::Highest};

std::vector<Kind> kindsCalled(std::string_view lead) {
    static const std::vector<std::pair<std::vector<std::string_view>, std::vector<Kind>>> names{
        {{"sum"}, {Kind::Sum}},
        {{"mean", "average", "avg"}, {Kind::Mean}},
        {{"count", "n"}, {Kind::Count}},
        {{"sd", "std", "stdev", "std dev", "std. dev.", "standard deviation"}, {Kind::Sd, Kind::SampleSd}},
        {{"variance"}, {Kind::Variance}},
        {{"min", "minimum"}, {Kind::Lowest}},
        {{"max", "maximum"}, {Kind::Highest}},
        {{"median"}, {Kind::Median}}};
    for (const auto& [spellings, kinds] : names) {
        if (std::ranges::any_of(spellings,
                                [lead](std::string_view spelling) { return isAnyOf(lead, {spelling}); })) {
            return kinds;
        }
    }
    return {};
}

bool namesAStatistic(std::string_view lead) {
    return !kindsCalled(lead).empty();
}

/// Welford's running statistics.
struct Tally {
    double count = 0;
    double mean = 0;
    double squares = 0;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;

    void add(double value) {
        if (!std::isnan(value)) {
            const double offset = value - mean;
            mean += offset / ++count;
            squares += offset * (value - mean);
            lowest = std::min(lowest, value);
            highest = std::max(highest, value);
        }
    }

    /// To within this share of the statistic, or for a mean of the standard deviation.
    bool gives(Kind kind, double value, double tolerance) const {
        const double sd = std::sqrt(squares / (count - 1));
        const std::array statistics{
            mean * count, mean,    count, std::sqrt(squares / count), sd, sd * sd, sd / std::sqrt(count),
            lowest,       highest, mean};
        const double statistic = statistics.at(static_cast<std::size_t>(kind));
        const double miss = std::abs(value - statistic);
        if (kind == Kind::Mean || kind == Kind::Median) {
            return miss <= (kind == Kind::Mean ? 2 * tolerance : 0.75) * sd + 1e-12 * std::abs(mean);
        }
        return miss <= (kind == Kind::Count || kind >= Kind::Lowest ? 0 : tolerance * std::abs(statistic));
    }
};

class SummaryFinder {
public:
    SummaryFinder(const Table& table, const std::deque<std::string>& leads)
        : table_(table), leads_(leads), firstLead_(table.rows - std::ssize(leads)) {}

    bool startsAt(Index first) {
        if (namesAStatistic(leadOf(first))) {
            // "SD" may be a state and "average" a rating, but these are statistics even when they are stale.
            const bool isPlain =
                isAnyOf(leadOf(first), {"sum", "mean", "stdev", "standard deviation"}) && !isALabel(first);
            return isPlain || std::ranges::any_of(kindsCalled(leadOf(first)),
                                                  [&](Kind kind) { return isSummary(first, first, kind); });
        }
        // A row of data may well equal the lowest values, but hardly the sums or the means.
        bool starts =
            first >= 5 && (isSummary(first, first, Kind::Sum) || isSummary(first, first, Kind::Mean));
        for (Index row = first + 1; starts && row < table_.rows; ++row) {
            starts = namesAStatistic(leadOf(row)) ||
                     std::ranges::any_of(exactKinds, [&](Kind kind) { return isSummary(row, first, kind); });
        }
        return starts;
    }

private:
    std::string_view leadOf(Index row) const { return leads_[row - firstLead_]; }

    /// Whether another row has its lead too.
    bool isALabel(Index row) const {
        return std::ranges::any_of(table_.columns, [&](const Column& column) {
            Index count = 0;
            for (Index other = 0; other < column.texts.size(); ++other) {
                count += column.texts[other] == leadOf(row) ? 1 : 0;
            }
            return count > 1;
        });
    }

    /// Of the rows before `end`.
    const Tally& tallyOf(const Column& column, Index end) {
        std::vector<Tally>& tallies = tallies_[&column];
        if (tallies.empty()) {
            Tally tally;
            for (Index row = 0; row < table_.rows; ++row) {
                if (row >= firstLead_) {
                    tallies.push_back(tally);
                }
                tally.add(column.numbers[row]);
            }
        }
        return tallies[end - firstLead_];
    }

    bool isSummary(Index row, Index end, Kind kind) {
        const bool isNamed = namesAStatistic(leadOf(row));

        Index telling = 0;
        for (const Column& column : table_.columns) {
            if (column.role != Role::Used || std::isnan(column.numbers[row])) {
                continue;
            }
            const Tally& above = tallyOf(column, end);
            if (!above.gives(kind, column.numbers[row], isNamed || row > end ? 0.05 : 0.005)) {
                return false;
            }
            // The middle of a designed experiment is a value of its own, and equals the mean.
            const bool isNew = std::find(column.numbers.begin(), column.numbers.begin() + end,
                                         column.numbers[row]) == column.numbers.begin() + end;
            telling += above.squares > 0 && (isNew || row > end) ? 1 : 0;
        }
        return isNamed || telling >= 2;
    }

    const Table& table_;
    const std::deque<std::string>& leads_;
    Index firstLead_;
    std::map<const Column*, std::vector<Tally>>
        tallies_; ///< found when first needed, since the first column usually settles it
};

} // namespace

std::optional<Index> firstSummaryRow(const Table& table, const std::deque<std::string>& leads) {
    SummaryFinder finder(table, leads);
    for (Index row = std::max<Index>(2, table.rows - std::ssize(leads)); row < table.rows; ++row) {
        if (finder.startsAt(row)) {
            return row;
        }
    }
    return std::nullopt;
}

} // namespace prunescope
