#include "core/run/settings.h"

#include "core/base/input_error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/table/dataset.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace prunescope {

namespace {

constexpr double mostStrength = 100;

template <auto Member>
constexpr SettingSpec::Choice choiceOf(std::span<const std::string_view> names) {
    return {[](const Settings& settings) { return static_cast<int>(settings.*Member); },
            [](Settings& settings, int value) {
                settings.*Member = static_cast<std::decay_t<decltype(settings.*Member)>>(value);
            },
            names};
}

/// Chance alone gives a table a component of variance (1 + √(D / T))², Marchenko and Pastur's edge. The
/// strength that keeps units off such components was measured to rise with it.
double usualStrength(Index rows, Index columns) {
    const double edge = std::pow(1 + std::sqrt(static_cast<double>(columns) / static_cast<double>(rows)), 2);
    return std::min(mostStrength, std::round(46 + 40 * std::max(0.0, edge - 1.5)) / 100);
}

} // namespace

bool SettingSpec::allows(const Settings& settings) const {
    if (const auto* number = std::get_if<Number>(&field)) {
        return settings.*number->member >= number->lowest && settings.*number->member <= number->highest;
    }
    if (const auto* real = std::get_if<Real>(&field)) {
        return settings.*real->member >= 0 && settings.*real->member <= real->highest;
    }
    const auto* choice = std::get_if<Choice>(&field);
    return choice == nullptr ||
           (choice->get(settings) >= 0 && choice->get(settings) < std::ssize(choice->names));
}

QString SettingSpec::hint() const {
    QStringList names;
    if (const auto* choice = std::get_if<Choice>(&field)) {
        std::ranges::transform(choice->names, std::back_inserter(names), toText);
    }
    const std::array<QString, 4> hints{"N", "X", "off|on", names.join('|')}; // in the order of `field`
    return hints.at(field.index());
}

void SettingSpec::parse(const QString& text, Settings& settings) const {
    const auto place = static_cast<int>(hint().split('|').indexOf(text.toLower()));
    if (const auto* number = std::get_if<Number>(&field)) {
        settings.*number->member =
            static_cast<int>(numberIn(text, toText(flag), number->lowest, number->highest, true));
    } else if (const auto* real = std::get_if<Real>(&field)) {
        settings.*real->member = numberIn(text, toText(flag), 0, real->highest, false);
    } else if (place < 0) {
        throw InputError(toText(flag) + " must be one of " + quotedList(hint().split('|')) + ", not " +
                         quotedText(text) + '.');
    } else if (const auto* choice = std::get_if<Choice>(&field)) {
        choice->set(settings, place);
    } else {
        settings.*std::get<Switch>(field) = place == 1;
    }
}

void SettingSpec::copy(const Settings& from, Settings& to) const {
    if (const auto* number = std::get_if<Number>(&field)) {
        to.*number->member = from.*number->member;
    } else if (const auto* real = std::get_if<Real>(&field)) {
        to.*real->member = from.*real->member;
    } else if (const auto* choice = std::get_if<Choice>(&field)) {
        choice->set(to, choice->get(from));
    } else {
        to.*std::get<Switch>(field) = from.*std::get<Switch>(field);
    }
}

QJsonValue SettingSpec::valueIn(const Settings& settings) const {
    if (const auto* number = std::get_if<Number>(&field)) {
        return settings.*number->member;
    }
    if (const auto* real = std::get_if<Real>(&field)) {
        return settings.*real->member;
    }
    if (const auto* choice = std::get_if<Choice>(&field)) {
        return toText(choice->names[choice->get(settings)]);
    }
    return settings.*std::get<Switch>(field);
}

std::span<const SettingSpec> settingSpecs() {
    using Real = SettingSpec::Real;
    using Number = SettingSpec::Number;
    static constexpr auto starts = std::to_array<std::string_view>({"auto", "pca", "graph", "both"});
    static constexpr std::array specs{
        SettingSpec{"method", "Method",
                    "NFA is Bayesian nonlinear factor analysis. LOCOCODE is an autoencoder whose penalty, T1 "
                    "+ T2, prefers weights that need little precision.",
                    choiceOf<&Settings::method>(methodNames)},
        SettingSpec{
            "hidden", "Hidden units",
            "How many hidden units (H) to offer. The model switches off those it does not need. By "
            "default at least 20: for NFA four times the sources, and for LOCOCODE one a column, up to 40.",
            Number{&Settings::units, 1, Settings::mostUnits}},
        SettingSpec{"sources", "Sources",
                    "How many sources (S), the hidden causes of each row, to offer. By default one fewer "
                    "than the columns, "
                    "and at most 10.",
                    Number{&Settings::sources, 1, Settings::mostSources}, false, Method::Nfa},
        SettingSpec{"strength", "Strength λ",
                    "How much the penalty weighs against the error. More leaves fewer units, and 0 prunes "
                    "none. By default 0.46, and more with under 20 rows a column.",
                    Real{&Settings::strength, mostStrength}, false, Method::Lococode},
        SettingSpec{"seed", "Seed", "Chooses the random start. The same seed gives the same result.",
                    Number{&Settings::seed, 0, std::numeric_limits<int>::max()}},
        SettingSpec{"restarts", "Restarts",
                    "Train this many times from different random starts, side by side, and keep the best. If "
                    "good runs disagree, the counts are given as a range.",
                    Number{&Settings::restarts, 1, 100}, true},
        SettingSpec{"start", "Start",
                    "Where the sources start: principal components (pca), or a graph of nearest neighbours "
                    "(graph), which unrolls curled data. By default both are tried with three sources or "
                    "fewer, and otherwise pca.",
                    choiceOf<&Settings::start>(starts), true, Method::Nfa},
        SettingSpec{"t1", "Weight of T1", "T1 switches units off. Set it to 0 to see what T2 does alone.",
                    Real{&Settings::t1, 100}, true, Method::Lococode},
        SettingSpec{
            "t2", "Weight of T2",
            "T2 keeps the units from serving the same columns. Set it to 0 to see what T1 does alone.",
            Real{&Settings::t2, 100}, true, Method::Lococode},
        SettingSpec{
            "holdout", "Share held out",
            "Hide this share of the cells from the model, and score it on them beside a linear model.",
            Real{&Settings::holdout, 0.5}, true},
        SettingSpec{"prune", "Prune hidden units",
                    "Turn it off to see the same network keep every unit: the B variances are held, the "
                    "weights stay certain, and nothing is removed by trial.",
                    &Settings::prune, true, Method::Nfa},
        SettingSpec{"separate", "Separate when settled",
                    "After training, rotate the sources to be independent, and learn each one’s density.",
                    &Settings::separate, true, Method::Nfa},
        SettingSpec{"max-iterations", "Iteration limit",
                    "Training stops here if it has not settled by itself.",
                    Number{&Settings::maxIterations, 1, 100'000}, true},
        SettingSpec{"threads", "Threads",
                    "The most processor cores to use; by default all. It never changes the result.",
                    Number{&Settings::threads, 1, 256}, true},
        SettingSpec{"standardise", "Standardise columns",
                    "Give every column variance 1. Turn it off to keep the columns’ relative sizes, when "
                    "they share one unit. Pixels always share one scale.",
                    &Settings::standardise, true},
    };
    return specs;
}

Settings resolve(Settings settings, const Table& table) {
    requireTrainable(table);
    const MethodSpec& method = specOf(settings.method);
    const Index columns = std::ssize(table.withRole(Role::Used));
    if (settings.sources == Settings::automatic) {
        settings.sources = static_cast<int>(std::min({columns - 1, table.rows - 1, Index{10}}));
    }
    if (settings.units == Settings::automatic) {
        settings.units = std::max(20, method.usualUnits(settings, columns));
    }
    if (settings.strength == Settings::automaticStrength) {
        settings.strength = usualStrength(table.rows, columns);
    }
    settings.separate = settings.separate && !method.isAutoencoder;
    if (settings.threads == Settings::automatic) {
        settings.threads = std::min(processorCount(), 256);
    }
    return settings;
}

} // namespace prunescope
