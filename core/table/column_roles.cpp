#include "core/table/column_roles.h"

#include "core/base/cancel.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/cell_value.h"
#include "core/table/copies.h"

#include <QDate>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace prunescope {
namespace {

struct Ruling {
    Role role;
    QString reason{};
    bool isTime = false;
};

/// What no choice by the user can change.
Ruling ruleByContents(const Column& column) {
    const auto first =
        std::ranges::find_if(column.numbers, [](double number) { return !std::isnan(number); });
    // Differences in the last few bits come from arithmetic, not from measurement.
    if (std::any_of(first, column.numbers.end(),
                    [&](double number) { return std::abs(number - *first) > 1e-13 * std::abs(*first); })) {
        return {Role::Used};
    }
    if (column.role == Role::Label) {
        return {Role::Label, column.reason};
    }
    if (const Index count = std::ssize(column.numbers) - column.missingCount(); count < 2) {
        return {Role::Ignored, count == 0 ? "It is empty." : "It has only one value."};
    }
    return {Role::Ignored, "It is the same in every row."};
}

/// From each row to the next, in stretches from all over a long column.
std::vector<double> stepsOf(const std::vector<double>& numbers) {
    constexpr Index stretch = 10;
    const Index rows = std::ssize(numbers);
    std::vector<double> steps;
    for (Index first = 1; first < rows; first += std::max(stretch, rows / 20)) {
        for (Index row = first; row < std::min(rows, first + stretch); ++row) {
            if (const double step = numbers[row] - numbers[row - 1]; !std::isnan(step)) {
                steps.push_back(step);
            }
        }
    }

    return steps;
}

/// Whether nearly every row is one step from the last, as with row numbers or a sampling clock.
bool movesSteadily(std::vector<double> steps) {
    if (steps.size() < 4) {
        return false;
    }
    // A clock jitters and is rounded. A few steps may be that even by chance.
    const double tolerance = steps.size() < 20 ? 1e-3 : 0.35;
    std::vector<double> sample = steps;
    const double usual = quantileOf(sample, 0.5);
    std::erase_if(steps,
                  [&](double step) { return !(std::abs(step - usual) < tolerance * std::abs(usual)); });
    if (10 * steps.size() < 9 * sample.size()) {
        return false;
    }
    // Unlike something that grows, it does not speed up.
    const Index half = std::ssize(steps) / 2;
    const double early = std::reduce(steps.begin(), steps.begin() + half);
    return std::abs(std::reduce(steps.end() - half, steps.end()) - early) < 0.07 * std::abs(early);
}

bool goesOneWay(const std::vector<double>& steps) {
    const auto count = [&](double sign) {
        return std::ranges::count_if(steps, [sign](double step) { return sign * step > 0; });
    };
    return steps.size() >= 4 && 20 * std::min(count(1), count(-1)) <= std::max(count(1), count(-1));
}

bool everyNumber(const Column& column, bool (*holds)(double)) {
    return std::ranges::all_of(column.numbers,
                               [holds](double number) { return std::isnan(number) || holds(number); });
}

bool isWhole(double number) {
    return number == std::round(number);
}

/// 20240301
bool isCompactDate(double number) {
    const int digits = number > 19e6 && number < 21e6 && isWhole(number) ? static_cast<int>(number) : 0;
    return QDate::isValid(digits / 10'000, digits / 100 % 100, digits % 100);
}

/// In seconds or milliseconds, since 2001.
bool isUnixTime(double number) {
    return (number > 1e9 && number < 2.2e9) || (number > 1e12 && number < 2.2e12);
}

/// Row numbers that have been shuffled or, under no name, thinned.
bool isRowNumbers(const Column& column, bool isUnnamed) {
    const auto rows = static_cast<double>(column.numbers.size());
    const auto mayBeOne = [&](double number) {
        return number >= 0 && isWhole(number) && (isUnnamed || number <= rows);
    };
    if (rows < 10 || !std::ranges::all_of(column.numbers, mayBeOne) ||
        std::ranges::count(column.numbers, column.numbers.front()) > 1) {
        return false;
    }
    std::vector<double> sorted = column.numbers;
    std::ranges::sort(sorted);
    return std::ranges::adjacent_find(sorted) == sorted.end();
}

bool isNamedLike(const Column& column, const QRegularExpression& words) {
    static const QRegularExpression wordStart("(?<=[a-z])(?=[A-Z])|[_.-]");
    static const QRegularExpression unit(R"(\s*[(\[].*)");
    return words.match(QString(column.name).remove(unit).replace(wordStart, " ").simplified().toLower())
        .hasMatch();
}

Ruling ruleByMeaning(const Column& column, bool hasHeader) {
    static const QRegularExpression identifier(
        R"(\bid$|^id\b|^(#|no|nr|index|key|zip|postcode|subject|participant|patient)$|\b(zip|postal|post|area) ?code$|)"
        R"(\b(sample|serial|record|case|subject|participant|patient|part|order|row|run|trial|batch|lot|customer|account|phone) ?(no|nr|num|number|#)$)");
    static const QRegularExpression date(R"((?<!to )\b(date|datetime|timestamp)$|^date\b)");
    static const QRegularExpression clock(
        R"(\b(time|elapsed|epoch|seconds?|minutes?|hours?|days?)\b|^t( m?s| sec| min| h)?$|^(sec|ms|ts)$)");
    static const QRegularExpression unnamed("^(column 1|unnamed: 0)$");
    static const QRegularExpression numbered(R"(^column \d+$)");
    if (hasHeader && column.name.contains(numbered) &&
        2 * column.missingCount() > std::ssize(column.numbers)) {
        return {Role::Ignored, "It has no name and few values, like a remark beside the table."};
    }
    const std::vector<double> steps = stepsOf(column.numbers);
    if (movesSteadily(steps)) {
        return {Role::Label, "It counts rows or time, in even steps.", true};
    }
    if (isNamedLike(column, date) || everyNumber(column, isCompactDate) ||
        (goesOneWay(steps) && (isNamedLike(column, clock) || everyNumber(column, isUnixTime)))) {
        return {Role::Label, "It holds dates or times.", true};
    }
    const bool hasUnit = column.name.endsWith(')') || column.name.endsWith(']'); // "NO (ppb)"
    if (((!hasUnit && isNamedLike(column, identifier)) ||
         isRowNumbers(column, hasHeader && isNamedLike(column, unnamed))) &&
        everyNumber(column, isWhole)) {
        return {Role::Label, "It is an ID."};
    }
    return {Role::Used};
}

void setCopiesAside(Table& table, const std::set<Index>& wanted, const std::stop_token& stop) {
    constexpr Index mostNamed = 5;
    QStringList nearCopies;
    for (auto [place, originalPlace, kind, correlation] : findLikenesses(table, stop)) {
        if (wanted.contains(place) && !wanted.contains(originalPlace) && kind == Likeness::Kind::Near) {
            std::swap(place, originalPlace);
        }
        Column& column = table.columns[place];
        const QString original = table.columns[originalPlace].name;
        if (kind != Likeness::Kind::Near && !wanted.contains(place)) {
            column.role = Role::Ignored;
            column.reason = "It repeats " + quotedText(original) +
                            (kind == Likeness::Kind::Same ? "." : " in other units.");
        } else {
            column.nearCopyOf = original;
            nearCopies << quotedText(column.name) + " is nearly a copy of " + quotedText(original) +
                              " (correlation " + fixedText(std::trunc(1e4 * correlation) / 1e4, 4) + ").";
        }
    }
    if (!nearCopies.empty()) {
        const QString more =
            nearCopies.size() > mostNamed
                ? " So are " + fixedText(static_cast<double>(nearCopies.size() - mostNamed)) + " more."
                : "";
        table.notes << nearCopies.mid(0, mostNamed).join(' ') + more +
                           " The model may take a pair’s shared noise for a source, so consider setting one "
                           "aside (--ignore).";
    }
}

} // namespace

bool canBeUsed(const Column& column) {
    return ruleByContents(column).role == Role::Used;
}

QString ColumnFinder::folded(const QString& name) {
    const bool isGuarded = name.startsWith('\'') && wouldRunAsFormula(name.mid(1).toStdString());
    return name.mid(isGuarded ? 1 : 0).toCaseFolded();
}

ColumnFinder::ColumnFinder(const Table& table) {
    for (Index place = std::ssize(table.columns) - 1; place >= 0; --place) {
        exact_[table.columns[place].name] = folded_[folded(table.columns[place].name)] = place;
    }
}

std::optional<Index> ColumnFinder::find(const QString& name) const {
    const Index place = exact_.value(name, folded_.value(folded(name.trimmed()), -1));
    return place < 0 ? std::nullopt : std::optional(place);
}

std::set<Index> columnsNamed(const Table& table, const QStringList& names) {
    std::set<Index> places;
    if (names.empty()) {
        return places;
    }
    const ColumnFinder finder(table);
    for (const QString& name : names) {
        const auto place = finder.find(name);
        if (!place) {
            throw InputError("There is no column called " + quotedText(name) +
                             ". “prunescope-cli inspect” lists them.");
        }
        places.insert(*place);
    }
    return places;
}

void assignRoles(Table& table, const Choices& choices, const std::stop_token& stop) {
    const auto wanted = columnsNamed(table, choices.columns + choices.use);
    const auto labels = columnsNamed(table, choices.label);
    const auto ignored = columnsNamed(table, choices.ignore);
    for (Index place = 0; place < std::ssize(table.columns); ++place) {
        throwIfCancelled(stop);
        Column& column = table.columns[place];
        const bool isWordy = column.role == Role::Label;
        Ruling ruling = ruleByContents(column);
        if (ignored.contains(place)) {
            ruling = {Role::Ignored, "You set it aside."};
        } else if (labels.contains(place)) {
            ruling = {Role::Label, "You made it a label."};
        } else if (wanted.contains(place) && ruling.role != Role::Used) {
            throw InputError("The model cannot train on the column " + quotedText(column.name) + ". " +
                             ruling.reason);
        } else if (!wanted.contains(place) && isWordy) {
            ruling = {Role::Label, column.reason};
        } else if (!wanted.contains(place) && ruling.role == Role::Used) {
            ruling = choices.columns.empty() ? ruleByMeaning(column, table.dialect.headerLine > 0)
                                             : Ruling{Role::Label, "It is not among the chosen columns."};
        }
        column.role = ruling.role;
        column.reason = ruling.reason;
        column.isTime = column.isTime || ruling.isTime;
        // A pixel that never changes keeps its place in the picture, though the model cannot train on it.
        const bool isChosen = !ignored.contains(place) && (choices.columns.empty() || wanted.contains(place));
        column.isPixel = table.image && isChosen && column.isNumeric() && ruling.role != Role::Label;
        if (column.role == Role::Used) {
            column.texts = {};
        } else if (isWordy) {
            column.numbers = std::vector<double>();
        }
    }
    if (!table.image) {
        setCopiesAside(table, wanted, stop);
    }
}

} // namespace prunescope
