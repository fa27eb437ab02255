#include "core/table/copies.h"

#include "core/base/cancel.h"
#include "core/base/row_sample.h"
#include "core/table/cell_value.h"

#include <Eigen/Core>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace prunescope {
namespace {

constexpr Index fewestRows = 10; // with fewer, columns line up by chance

struct Candidate {
    Index place = 0;
    const Column* column = nullptr;
    Index count = 0;         ///< of its values
    Statistics statistics;   ///< of a sample, which is enough to scale it by
    bool isNumbered = false; ///< its name is a wavelength or the like
    Index spectrum = -1;     ///< which one it is a channel of

    double standardised(Index row) const { return (column->numbers[row] - statistics.mean) / statistics.sd; }
};

/// Calls take(u, v, row) with both standardised, for each of the rows that has both.
void forEachPair(const Candidate& x, const Candidate& y, const RowSample& sample, const auto& take) {
    for (Index i = 0; i < sample.size(); ++i) {
        const Index row = sample[i];
        if (const double u = x.standardised(row), v = y.standardised(row); !std::isnan(u + v)) {
            take(u, v, row);
        }
    }
}

/// The least-squares line from u to v.
struct Line {
    Index rows = 0;
    double slope = 0;
    double intercept = 0;
    double correlation = 0;

    double missBy(double u, double v) const { return std::abs(v - intercept - slope * u); }
};

Line lineBetween(const Candidate& x, const Candidate& y, const RowSample& sample) {
    Index rows = 0;
    Eigen::Array<double, 5, 1> sums = decltype(sums)::Zero();
    forEachPair(x, y, sample, [&](double u, double v, Index) {
        sums += decltype(sums)(u, v, u * u, v * v, u * v);
        ++rows;
    });
    sums /= static_cast<double>(rows);
    const double covariance = sums(4) - sums(0) * sums(1);
    const double slope = covariance / (sums(2) - sums(0) * sums(0));
    return {rows, slope, sums(1) - slope * sums(0),
            covariance / std::sqrt((sums(2) - sums(0) * sums(0)) * (sums(3) - sums(1) * sums(1)))};
}

/// How finely a column is written: to so many decimals, or to so many significant digits.
class Rounding {
public:
    explicit Rounding(const Candidate& candidate) : candidate_(candidate) {
        for (const double value : sampleOf(candidate.column->numbers, 500)) {
            std::array<char, 32> text{};
            std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific);
            const auto digits =
                static_cast<double>(std::max<Index>(1, std::ranges::find(text, 'e') - text.begin() - 1));
            digits_ = std::max(digits_, std::min(digits, 13.0)); // any more come from arithmetic
            finest_ = value == 0 ? finest_ : std::min(finest_, lastPlace(value, digits));
        }
    }

    /// The last place of that row's number, in standard deviations.
    double at(Index row) const {
        return std::max(finest_, lastPlace(candidate_.column->numbers[row], digits_)) /
                   candidate_.statistics.sd +
               1e-12;
    }

    bool isAsFineAs(const Rounding& other) const { return finest_ == other.finest_; }

private:
    static double lastPlace(double value, double digits) {
        return std::pow(10.0, std::floor(std::log10(std::abs(value))) + 1 - digits);
    }

    const Candidate& candidate_;
    double digits_ = 1;
    double finest_ = std::numeric_limits<double>::max();
};

/// A spectrum is six or more columns in a row that are each like the last, or that all have numbers for
/// names.
void findSpectra(std::vector<Candidate>& candidates, const RowSample& sample) {
    constexpr Index fewestChannels = 6;
    const bool namesArePlaces =
        !candidates.empty() && candidates.front().column->name.size() == 1; // pandas counts 0, 1, 2
    for (Candidate& each : candidates) {
        each.isNumbered = !namesArePlaces && looksLikeNumber(each.column->name.toStdString());
    }
    Index first = 0;
    for (Index i = 1; i <= std::ssize(candidates); ++i) {
        const bool goesOn = i < std::ssize(candidates) &&
                            ((candidates[i - 1].isNumbered && candidates[i].isNumbered) ||
                             lineBetween(candidates[i - 1], candidates[i], sample).correlation > 0.9);
        for (Index channel = first; !goesOn && i - first >= fewestChannels && channel < i; ++channel) {
            candidates[channel].spectrum = first;
        }
        first = goesOn ? first : i;
    }
}

/// Squared correlations between all the candidates and a few of them, each over the sampled rows that both
/// have.
class Screen {
public:
    Screen(const std::vector<Candidate>& candidates, const RowSample& sample)
        : cells_(sample.size(), std::ssize(candidates)) {
        for (Index k = 0; k < cells_.cols(); ++k) {
            for (Index i = 0; i < cells_.rows(); ++i) {
                cells_(i, k) = candidates[k].standardised(sample[i]);
            }
        }
        seen_ = (!cells_.array().isNaN()).cast<double>();
        cells_ = cells_.array().isNaN().select(0, cells_);
        squares_ = cells_.cwiseAbs2();
        hasGaps_ = (seen_.array() == 0).any();
        for (Index k = 0; !hasGaps_ && k < cells_.cols(); ++k) { // so that one product gives the correlations
            cells_.col(k).array() -= cells_.col(k).mean();
            cells_.col(k) /= cells_.col(k).norm() + 1e-9;
        }
    }

    /// A row for each candidate up to the last of these.
    Eigen::ArrayXXd against(Index first, Index count) const {
        const auto product = [&](const Eigen::MatrixXd& left,
                                 const Eigen::MatrixXd& right) -> Eigen::ArrayXXd {
            return left.leftCols(first + count).transpose() * right.middleCols(first, count);
        };
        if (!hasGaps_) {
            return product(cells_, cells_).square();
        }
        const Eigen::ArrayXXd rows = product(seen_, seen_);
        const Eigen::ArrayXXd x = product(cells_, seen_);
        const Eigen::ArrayXXd y = product(seen_, cells_);
        const Eigen::ArrayXXd spreads =
            (rows * product(squares_, seen_) - x.square()) * (rows * product(seen_, squares_) - y.square());
        return (spreads > 1e-9 && rows >= 0.5 * fewestRows)
            .select((rows * product(cells_, cells_) - x * y).square() / spreads, 0);
    }

private:
    Eigen::MatrixXd cells_; ///< with 0 in a gap
    Eigen::MatrixXd seen_;
    Eigen::MatrixXd squares_;
    bool hasGaps_ = false;
};

std::optional<Likeness::Kind> kindOf(const Line& line, const Candidate& original, const Candidate& copy) {
    const auto rows = static_cast<double>(line.rows);
    bool isSame = true;
    double meanMiss = 0;
    const RowSample everyRow(std::ssize(copy.column->numbers));
    forEachPair(original, copy, everyRow, [&](double u, double v, Index row) {
        isSame = isSame && original.column->numbers[row] == copy.column->numbers[row];
        meanMiss += line.missBy(u, v) / rows;
    });
    // A column with values of its own is no mere copy.
    const bool isCovered = 10 * line.rows >= 9 * copy.count;
    if (isSame && line.rows >= fewestRows / 2 && isCovered) {
        return Likeness::Kind::Same;
    }
    const double slope = line.slope * copy.statistics.sd / original.statistics.sd; // in their own units
    const double shift = std::abs(copy.statistics.mean - original.statistics.mean) / original.statistics.sd;
    const bool areChannels = copy.spectrum >= 0 && copy.spectrum == original.spectrum;
    const bool haveOtherUnits =
        (slope < 0.6 || slope > 1.6 || shift > 5) && !(copy.isNumbered && original.isNumbered);
    if (line.rows < fewestRows || (areChannels && !haveOtherUnits)) {
        return std::nullopt;
    }

    // Each number is off by half its last place at most, and the fitted line by a few of its standard errors.
    const Rounding ofOriginal(original);
    const Rounding ofCopy(copy);
    // The same number, rounded in the same way, would come out the same.
    const bool isSecondReading = std::abs(slope - 1) < 0.05 && shift < 0.1 && ofCopy.isAsFineAs(ofOriginal);
    bool isRounding = isCovered && !isSecondReading && line.correlation * line.correlation > 0.98;
    forEachPair(original, copy, everyRow, [&](double u, double v, Index row) {
        const double miss = line.missBy(u, v) - 4 * meanMiss * (1 + std::abs(u)) / std::sqrt(rows);
        isRounding = isRounding &&
                     (miss <= 0 || miss <= (ofCopy.at(row) + std::abs(line.slope) * ofOriginal.at(row)) / 2);
    });
    // One wild row can make any two columns correlate, so the misses must also be small beside the usual
    // spread.
    std::vector<double> sample = sampleOf(copy.column->numbers, 500);
    const double spread = (quantileOf(sample, 0.9) - quantileOf(sample, 0.1)) / copy.statistics.sd;
    if (isRounding && (meanMiss < 0.1 * spread || meanMiss < 1e-9)) {
        return Likeness::Kind::Rescaled;
    }
    return !areChannels && std::abs(line.correlation) >= 0.998 && meanMiss < 0.05 * spread
               ? std::optional(Likeness::Kind::Near)
               : std::nullopt;
}

} // namespace

std::vector<Likeness> findLikenesses(const Table& table, const std::stop_token& stop) {
    std::vector<Candidate> candidates;
    for (const Column* column : table.withRole(Role::Used)) {
        const Statistics sample = statisticsOf(sampleOf(column->numbers, 100));
        candidates.push_back(
            {column - table.columns.data(), column, table.rows - column->missingCount(),
             sample.sd > 1e-13 * std::abs(sample.mean) ? sample : statisticsOf(column->numbers)});
    }
    const Index count = std::ssize(candidates);
    // Every pair is screened, so a wide table gets fewer rows. Only each column's best match is checked on
    // them all.
    const RowSample screened(table.rows, std::clamp<Index>(200'000 / std::max<Index>(1, count), 32, 2000));
    findSpectra(candidates, screened);
    std::ranges::stable_sort(candidates, std::greater{}, &Candidate::count);
    const Screen screen(candidates, screened);

    constexpr Index batch = 32;
    std::vector<Likeness> found;
    Eigen::ArrayXd isOriginal = Eigen::ArrayXd::Ones(count);
    Eigen::ArrayXXd fits;
    for (Index k = 0; k < count; ++k) {
        throwIfCancelled(stop);
        if (k % batch == 0) {
            fits = screen.against(k, std::min(batch, count - k));
        }
        Index best = 0;
        if (k == 0 || (fits.col(k % batch).head(k) * isOriginal.head(k)).maxCoeff(&best) < 0.97) {
            continue;
        }
        const Line line = lineBetween(candidates[best], candidates[k], RowSample(table.rows));
        if (const auto kind = kindOf(line, candidates[best], candidates[k])) {
            found.push_back({candidates[k].place, candidates[best].place, *kind, line.correlation});
            isOriginal(k) = kind == Likeness::Kind::Near ? 1 : 0;
        }
    }
    std::ranges::sort(found, {}, &Likeness::column);
    return found;
}

} // namespace prunescope
