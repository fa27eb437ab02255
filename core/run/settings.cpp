#include "core/run/settings.h"

#include "core/base/parallel.h"
#include "core/table/dataset.h"

#include <algorithm>
#include <array>
#include <limits>

namespace prunescope {

std::span<const SettingSpec> settingSpecs() {
    using Number = SettingSpec::Number;
    static constexpr auto starts = std::to_array<std::string_view>({"auto", "pca", "graph", "both"});
    static constexpr std::array specs{
        SettingSpec{"hidden", "Hidden units",
                    "How many hidden units (H) to offer. The model switches off those it does not need. By "
                    "default four "
                    "times the sources, and at least 20.",
                    Number{&Settings::units, 1, Settings::mostUnits}},
        SettingSpec{"sources", "Sources",
                    "How many sources (S), the hidden causes of each row, to offer. By default one fewer "
                    "than the columns, "
                    "and at most 10.",
                    Number{&Settings::sources, 1, Settings::mostSources}},
        SettingSpec{"seed", "Seed", "Chooses the random start. The same seed gives the same result.",
                    Number{&Settings::seed, 0, std::numeric_limits<int>::max()}},
        SettingSpec{"restarts", "Restarts",
                    "Train this many times from different random starts, side by side, and keep the best. If "
                    "good runs disagree, the counts are given as a range.",
                    Number{&Settings::restarts, 1, 100}},
        SettingSpec{"start", "Start",
                    "Where the sources start: principal components (pca), or a graph of nearest neighbours "
                    "(graph), which unrolls curled data. By default both are tried with three sources or "
                    "fewer, and otherwise pca.",
                    SettingSpec::Choice{&Settings::start, starts}, true},
        SettingSpec{
            "holdout", "Share held out",
            "Hide this share of the cells from the model, and score it on them beside a linear model.",
            SettingSpec::Fraction{&Settings::holdout, 0.5}, true},
        SettingSpec{"prune", "Prune hidden units",
                    "Turn it off to see the same network keep every unit: the B variances are held, the "
                    "weights stay certain, and nothing is removed by trial.",
                    &Settings::prune, true},
        SettingSpec{"separate", "Separate when settled",
                    "After training, rotate the sources to be independent, and learn each one’s density.",
                    &Settings::separate, true},
        SettingSpec{"max-iterations", "Iteration limit",
                    "Training stops here if it has not settled by itself.",
                    Number{&Settings::maxIterations, 1, 100'000}, true},
        SettingSpec{"threads", "Threads",
                    "The most processor cores to use; by default all. It never changes the result.",
                    Number{&Settings::threads, 1, 256}, true},
        SettingSpec{"standardise", "Standardise columns",
                    "Give every column variance 1. Turn it off to keep the columns’ relative sizes, when "
                    "they share one unit.",
                    &Settings::standardise, true},
    };
    return specs;
}

Settings resolve(Settings settings, const Table& table) {
    requireTrainable(table);
    const Index columns = std::ssize(table.withRole(Role::Used));
    if (settings.sources == Settings::automatic) {
        settings.sources = static_cast<int>(std::min({columns - 1, table.rows - 1, Index{10}}));
    }
    if (settings.units == Settings::automatic) {
        settings.units = std::max(20, 4 * settings.sources);
    }
    if (settings.threads == Settings::automatic) {
        settings.threads = processorCount();
    }
    return settings;
}

} // namespace prunescope
