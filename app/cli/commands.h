#pragma once

#include "core/base/progress.h"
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

/// What `fit` is asked for.
struct Training {
    Settings settings;
    std::vector<const SettingSpec*> given{}; ///< those that had flags
    bool resume = false;
    bool afresh = false;
    std::optional<int> historyMegabytes{};
    double checkpointSeconds =
        20; ///< which leaves time to finish an iteration and to write, within half a minute
};

/// On a terminal, a job that is slow shows how far it is, for as long as this lasts.
class Meter {
public:
    explicit Meter(const char* doing, std::stop_token stop = {});
    ~Meter();
    Meter(const Meter&) = delete;
    Meter& operator=(const Meter&) = delete;

    const Progress& progress() const { return progress_; }

private:
    Progress progress_;
};

/// To standard output. Throws WriteError.
void print(const std::string& text);

/// To standard error, unless it is empty.
void say(const QString& line);

ExitStatus inspect(const Input& input);
ExitStatus fit(const Input& input, const Training& training, const Output& output);
ExitStatus apply(const QString& runPath, const Input& input, const Output& output);
ExitStatus generate(const SyntheticKind& kind, const Recipe& recipe, const Output& output);

} // namespace prunescope::cli
