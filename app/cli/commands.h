#pragma once

#include "core/examples/synthetic.h"
#include "core/run/settings.h"
#include "core/table/read_options.h"

/// The commands, apart from how their flags are parsed. Each throws InputError for bad input.
namespace prunescope::cli {

enum class ExitStatus { Done = 0, Failed = 1, BadInput = 2, Interrupted = 130 };

struct Input {
    QString path;
    ReadOptions options;
};

struct Output {
    QString path;
    bool overwrite = false;
};

/// On a terminal, a slow read shows its progress.
Table read(const Input& input);

ExitStatus inspect(const Input& input);
ExitStatus fit(const Input& input, const Settings& settings, const Output& output);
ExitStatus generate(const SyntheticKind& kind, const Recipe& recipe, const Output& output);

} // namespace prunescope::cli
