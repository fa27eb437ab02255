#include "app/cli/commands.h"
#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/table_limits.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <iostream>
#include <map>

using namespace prunescope;
using namespace prunescope::cli;

namespace {

CLI::Option* addText(CLI::App& command, const std::string& name, QString& target, const std::string& help) {
    return command.add_option_function<std::string>(
        name, [&target](const std::string& text) { target = QString::fromStdString(text); }, help);
}

/// Comma-separated, with quotation marks around an item that has a comma in it.
void addList(CLI::App& command, const std::string& name, QStringList& target, const std::string& help) {
    const auto split = [&target](const std::string& text) {
        QStringList items(1);
        bool quoted = false;
        QChar previous;
        const QString list = QString::fromStdString(text);
        for (const QChar character : list) {
            if (character == '"') {
                items.back() += !quoted && previous == '"' ? "\"" : ""; // doubled, inside quotation marks
                quoted = !quoted;
            } else if (character == ',' && !quoted) {
                items.emplace_back();
            } else {
                items.back() += character;
            }
            previous = character;
        }
        target += items;
    };
    command.add_option(name, help)
        ->type_name("A,B,…")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->each(split);
}

void addCharacter(CLI::App& command, const std::string& name, std::optional<char>& target,
                  const std::map<std::string, char>& spellings, const std::string& help) {
    command.add_option_function<std::string>(
        name,
        [&target, name, spellings, help](const std::string& text) {
            for (const auto& [word, character] : spellings) {
                if (text == word || text == std::string(1, character)) {
                    target = character;
                    return;
                }
            }
            throw CLI::ValidationError(name, "“" + text + "” is not known. " + help);
        },
        help);
}

void addInput(CLI::App& command, Input& input) {
    auto& [dialect, choices] = input.options;
    addText(command, "DATA", input.path, "A table as delimited text, xlsx, mat or npy; - is standard input")
        ->required();
    addList(command, "--columns", choices.columns,
            "Train on exactly these columns; the others become labels");
    addList(command, "--use", choices.use, "Train on these columns too, whatever they look like");
    addList(command, "--label", choices.label, "Keep these columns only as labels");
    addList(command, "--ignore", choices.ignore, "Set these columns aside");
    addList(command, "--log", choices.log, "Train on the logarithm of these columns");
    addText(command, "--drop-rows", choices.dropRows,
            "Leave out these rows, counted from 1, such as 3,10-20");
    command.add_flag("--keep-codes", choices.keepCodes, "Take -999 and its like as measurements");
    addText(command, "--image", choices.image,
            "The columns are the pixels of an image of this size, such as 8x8");
    addList(command, "--missing", dialect.missing, "Further values that mean a missing cell, such as -1");
    addText(command, "--sheet", dialect.sheet,
            "The workbook's sheet or the Matlab variable, by name or number");
    command.add_flag("--transpose", dialect.transpose,
                     "Each line of the file is a variable, not an observation");
    addCharacter(
        command, "--separator", dialect.separator,
        {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"\\t", '\t'}, {"bar", '|'}, {"space", ' '}},
        "Between cells: comma, semicolon, tab, bar or space");
    addCharacter(command, "--decimal", dialect.decimal, {{"point", '.'}, {"comma", ','}},
                 "The decimal mark: point or comma");
    addText(command, "--encoding", dialect.encoding,
            "Such as windows-1252; by default UTF-8, or what a byte-order mark says");
    command
        .add_option("--header-row", dialect.headerLine,
                    "The line with the column names, from 1; 0 if there is none")
        ->check(CLI::Range(0, static_cast<int>(limits::rows)));
}

void addOutput(CLI::App& command, Output& output, const std::string& kind, const std::string& help) {
    addText(command, "--out", output.path, help)->required()->type_name(kind);
    command.add_flag("--overwrite", output.overwrite, "Replace earlier results");
}

/// parse(text) throws a message that starts with the flag's name.
CLI::Option* addParsed(CLI::App& command, std::string_view flag, std::string_view help,
                       const std::function<void(const QString&)>& parse) {
    return command.add_option_function<std::string>(
        "--" + std::string(flag),
        [parse](const std::string& text) {
            try {
                parse(toText(text));
            } catch (const InputError& error) {
                throw InputError(QString("--") + error.what());
            }
        },
        std::string(help));
}

void addSettings(CLI::App& command, Settings& settings) {

    for (const SettingSpec& spec : settingSpecs()) {
        const std::string flag(spec.flag);
        const std::string help(spec.help);
        if (const auto* on = std::get_if<SettingSpec::Switch>(&spec.field)) {
            std::string names = "--" + flag;
            names += ",!--no-" + flag;
            command.add_flag(names, settings.**on, help);
        } else {
            addParsed(command, flag, help, [&](const QString& text) {
                spec.parse(text, settings);
            })->type_name(spec.hint().toStdString());
        }
    }
}

void addTraining(CLI::App& command, Training& training) {
    addSettings(command, training.settings);
    CLI::Option* resume = command.add_flag("--resume", training.resume,
                                           "Go on with the run in the --out folder, if there is one");
    command
        .add_flag("--afresh", training.afresh,
                  "When DATA is a saved run: take its table and settings, but train from the start")
        ->excludes(resume);
    command
        .add_option("--history", training.historyMegabytes,
                    "The megabytes of earlier states to keep in the saved run, to rewind to")
        ->check(CLI::Range(1, 4000));
    command
        .add_option(
            "--checkpoint", training.checkpointSeconds,
            "The seconds of training between saves of the run, which --resume goes on from after a crash")
        ->check(CLI::Range(0.0, 1e6))
        ->capture_default_str();
}

std::vector<const SettingSpec*> settingsGivenTo(const CLI::App& command) {
    std::vector<const SettingSpec*> given;
    for (const SettingSpec& spec : settingSpecs()) {
        if (command.count("--" + std::string(spec.flag)) > 0) {
            given.push_back(&spec);
        }
    }
    return given;
}

void addRecipe(CLI::App& command, const SyntheticKind& kind, Recipe& recipe) {
    for (const RecipeKnob& knob : recipeKnobs()) {
        if (kind.takes(knob)) {
            addParsed(command, knob.flag, knob.label, [&](const QString& text) { knob.parse(text, recipe); })
                ->type_name(knob.isWhole() ? "N" : "X")
                ->default_str(shortestText(knob.valueIn(recipe)).toStdString());
        }
    }
}

ExitStatus runCommand(int argc, char** argv) {
    CLI::App app("Finds how many sources and hidden units a table needs, by Bayesian nonlinear factor "
                 "analysis or LOCOCODE.",
                 "prunescope-cli");
    app.set_version_flag("--version", PRUNESCOPE_VERSION);
    app.require_subcommand(0, 1);
    Input input;
    Output output;
    Training training;
    QString runPath;
    std::optional<ExitStatus> status;

    CLI::App& inspecting = *app.add_subcommand("inspect", "Show how a table is read, as JSON");
    addInput(inspecting, input);
    inspecting.callback([&] { status = inspect(input); });

    CLI::App& fitting =
        *app.add_subcommand("fit", "Train on a table, or go on with a saved run, and write the results");
    addOutput(fitting, output, "DIR", "The folder for the results");
    addTraining(fitting, training);
    addInput(fitting, input);
    fitting.callback([&] {
        training.given = settingsGivenTo(fitting);
        status = fit(input, training, output);
    });

    CLI::App& applying = *app.add_subcommand("apply", "Use a saved run's network on new rows");
    addText(applying, "RUN", runPath, "A saved run, such as the run.prunescope that fit writes")->required();
    addOutput(applying, output, "DIR", "The folder for the results");
    addInput(applying, input);
    applying.callback([&] { status = cli::apply(runPath, input, output); });

    CLI::App& generating = *app.add_subcommand("generate", "Write synthetic data and their truth");
    std::map<std::string_view, Recipe> recipes;
    for (const SyntheticKind& kind : syntheticKinds()) {
        CLI::App& making = *generating.add_subcommand(std::string(kind.name), std::string(kind.description));
        addOutput(making, output, "FILE", "The table; its truth goes beside it, in NAME.truth.csv");
        addRecipe(making, kind, recipes[kind.name] = kind.recipe);
        making.callback([&] { status = generate(kind, recipes[kind.name], output); });
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        std::ostringstream asked; // the help or the version
        status = app.exit(error, asked) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
        print(asked.str());
    }
    if (!status) {
        std::cerr << app.help();
    }
    return status.value_or(ExitStatus::BadInput);
}

} // namespace

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN); // so that a file over `ulimit -f` fails to be written, like any other
    try {
        return static_cast<int>(runCommand(argc, argv));
    } catch (const Cancelled&) {
        std::cerr << "It was stopped before training began, so there are no results.\n";
        return static_cast<int>(ExitStatus::Interrupted);
    } catch (const std::bad_alloc&) {
        std::cerr << "There is not enough memory.\n";
        return static_cast<int>(ExitStatus::Failed);
    } catch (const InputError& error) {
        std::cerr << error.what() << '\n';
        return static_cast<int>(ExitStatus::BadInput);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return static_cast<int>(ExitStatus::Failed);
    }
}
