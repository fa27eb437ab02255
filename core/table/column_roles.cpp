#include "core/table/column_roles.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <set>

namespace prunescope {
namespace {

struct Ruling {
    Role role;
    QString reason{};
};

/// What no choice by the user can change.
Ruling ruleByContents(const Column& column) {
    if (!column.isNumeric()) {
        return {Role::Label, column.reason};
    }
    const Statistics statistics = statisticsOf(column.numbers);
    if (statistics.count < 2) {
        return {Role::Ignored, statistics.count == 0 ? "It is empty." : "It has only one value."};
    }
    // Differences in the last few bits come from arithmetic, not from measurement.
    if (statistics.sd <= 1e-14 * std::abs(statistics.mean)) {
        return {Role::Ignored, "It is the same in every row."};
    }
    return {Role::Used};
}

/// Whether nearly every row is one fixed step above the last, as with row numbers or a sampling clock.
bool risesSteadily(const std::vector<double>& numbers) {
    constexpr std::size_t fewestSteps = 4;
    std::vector<double> steps;
    for (std::size_t row = 1; row < numbers.size(); ++row) {
        if (const double step = numbers[row] - numbers[row - 1]; !std::isnan(step)) {
            steps.push_back(step);
        }
    }
    if (steps.size() < fewestSteps) {
        return false;
    }
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    const auto steady = std::ranges::count_if(
        steps, [usual = *middle](double step) { return std::abs(step - usual) < 1e-3 * usual; });
    return 10 * steady >= 9 * std::ssize(steps);
}

bool isIdentifier(const Column& column) {
    static const QRegularExpression named(R"((^|[ _.-])(?i:id)$|[a-z]I[dD]$)");
    return named.match(column.name).hasMatch() && std::ranges::all_of(column.numbers, [](double number) {
               return std::isnan(number) || number == std::round(number);
           });
}

Ruling ruleByMeaning(const Column& column) {
    if (risesSteadily(column.numbers)) {
        return {Role::Label, "It rises in equal steps, like a row number or a clock."};
    }
    return isIdentifier(column) ? Ruling{Role::Label, "It is an ID."} : Ruling{Role::Used};
}

/// A name may be typed in another letter case.
std::set<const Column*> columnsNamed(const Table& table, const QStringList& names) {
    std::set<const Column*> found;
    for (const QString& name : names) {
        auto column = std::ranges::find(table.columns, name, &Column::name);
        if (column == table.columns.end()) {
            column = std::ranges::find(table.columns, name.trimmed().toCaseFolded(),
                                       [](const Column& each) { return each.name.toCaseFolded(); });
        }
        if (column == table.columns.end()) {
            throw InputError("There is no column called " + quotedText(name) +
                             ". “prunescope-cli inspect” lists them.");
        }
        found.insert(&*column);
    }
    return found;
}

} // namespace

bool canBeUsed(const Column& column) {
    return ruleByContents(column).role == Role::Used;
}

void assignRoles(Table& table, const ReadOptions& options) {
    const auto chosen = columnsNamed(table, options.columns);
    const auto ignored = columnsNamed(table, options.ignore);
    for (Column& column : table.columns) {
        Ruling ruling = ruleByContents(column);
        if (ignored.contains(&column)) {
            ruling = {Role::Ignored, "You set it aside."};
        } else if (chosen.contains(&column) && ruling.role != Role::Used) {
            throw InputError("The model cannot train on the column " + quotedText(column.name) + ". " +
                             ruling.reason);
        } else if (!chosen.contains(&column) && ruling.role == Role::Used) {
            ruling = chosen.empty() ? ruleByMeaning(column)
                                    : Ruling{Role::Label, "It is not among the chosen columns."};
        }
        column.role = ruling.role;
        column.reason = ruling.reason;
    }
}

} // namespace prunescope
