#include "ui/lessons/lesson_actions.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/formats/table_reader.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDir>

namespace prunescope::ui {
namespace {

/// The word's place among those that are allowed.
Index oneOf(const QStringList& allowed, const QString& word) {
    const auto found = std::ranges::find_if(
        allowed, [&](const QString& each) { return each.compare(word, Qt::CaseInsensitive) == 0; });
    if (found == allowed.end()) {
        throw InputError(quotedText(word) + " is not one of " + quotedList(allowed) + '.');
    }
    return found - allowed.begin();
}

/// The one of some things that has this name.
auto called(const QString& name, const auto& things, const auto& nameOf) {
    QStringList names;
    for (const auto& thing : things) {
        names << QAnyStringView(std::invoke(nameOf, thing)).toString();
    }
    return things[oneOf(names, name)];
}

/// Calls use(name, value) for each "name=value".
void forEachAssignment(const QString& text, const auto& use) {
    for (const QString& word : text.split(' ', Qt::SkipEmptyParts)) {
        use(word.section('=', 0, 0), word.section('=', 1));
    }
}

} // namespace

std::optional<Example> LessonActions::dataOf(const Lesson::Line& line, const Lesson& lesson) {
    if (line.verb == "example") {
        return called(line.text, examples(), &Example::title);
    }
    if (line.verb == "table") {
        const QFileInfo file(QFileInfo(lesson.path).dir(), line.text);
        if (!file.isFile()) {
            throw InputError("There is no file " + file.filePath() + '.');
        }
        return Example{
            file.fileName(), lesson.summary, {}, [path = file.filePath()] { return readCells(path, {}); }};
    }
    if (line.verb != "data") {
        return std::nullopt;
    }
    const SyntheticKind kind = called(line.text.section(' ', 0, 0), syntheticKinds(), &SyntheticKind::name);
    Recipe recipe = kind.recipe;
    forEachAssignment(line.text.section(' ', 1), [&](const QString& name, const QString& value) {
        called(name, recipeKnobs(), &RecipeKnob::flag).parse(value, recipe);
    });
    facts_.keepCount("true_units", recipe.units);
    facts_.keepCount("true_sources", recipe.sources);
    return exampleOf(kind, recipe);
}

LessonActions::Action LessonActions::prepare(const Lesson::Line& line, const Lesson& lesson) {
    const QString text = line.text;
    const QMap<QString, std::function<Action()>> verbs{
        {"set", [&] { return set(text); }},
        {"pace",
         [&] {
             return [this, pace = oneOf({"slow", "watch", "full"}, text)] {
                 workspace_.setPace(static_cast<Pace>(pace));
             };
         }},
        {"train", [&] { return [this] { train(); }; }},
        {"pause",
         [&] {
             return [this] {
                 workspace_.pause();
                 workspace_.setReplaying(false);
             };
         }},
        {"separate", [&] { return [this] { workspace_.separate(); }; }},
        {"pick", [&] { return pick(text); }},
        {"rewind", [&] { return rewind(text); }},
        {"replay", [&] { return [this] { workspace_.setReplaying(true); }; }},
        {"try", [&] { return tryOut(text); }},
        {"controls",
         [&] {
             const QStringList names = text.split(' ', Qt::SkipEmptyParts);
             for (const QString& name : names) {
                 oneOf(director_.controlNames(), name);
             }
             return [this, names] { director_.offerOnly(names); };
         }},
    };
    if (const auto verb = verbs.find(line.verb); verb != verbs.end()) {
        return (*verb)();
    }
    if (QStringList{"point", "enlarge", "press", "release", "choose"}.contains(line.verb)) {
        return operate(line.verb, text);
    }
    if (!dataOf(line, lesson)) {
        throw InputError("There is no command called " + quotedText(line.verb) + '.');
    }
    return {};
}

void LessonActions::train() {
    workspace_.state() == Workspace::State::Finished ? workspace_.goLive() : workspace_.train();
}

LessonActions::Action LessonActions::set(const QString& assignments) {
    const auto changed = [assignments](Settings settings) {
        forEachAssignment(assignments, [&](const QString& name, const QString& value) {
            called(name, settingSpecs(), &SettingSpec::flag).parse(value, settings);
        });
        return settings;
    };
    changed({});
    return [this, changed] {
        workspace_.setSettings(changed(workspace_.settings()));
        if (workspace_.settingsAwaitRestart()) {
            workspace_.startOver();
        }
    };
}

LessonActions::Action LessonActions::pick(const QString& which) {
    enum class Which { None, Strongest, First, Faded };
    return [this, wanted = static_cast<Which>(oneOf({"none", "strongest", "first", "faded"}, which))] {
        const Past past = workspace_.branch().history().all();
        std::optional<Index> unit;
        if (wanted == Which::Strongest) {
            unit = std::ranges::max_element(past.now().unitShare) - past.now().unitShare.begin();
        }
        for (const Event& event : past.events) {
            const bool isLoss =
                event.part == Part::Unit && event.isOff() && !past.now().unitInUse[event.index];
            if (isLoss && ((wanted == Which::First && !unit) ||
                           (wanted == Which::Faded && event.kind == Event::Kind::Faded))) {
                unit = event.index;
            }
        }
        workspace_.select({unit});
    };
}

LessonActions::Action LessonActions::rewind(const QString& target) {
    if (target == "end") {
        return [this] { workspace_.goLive(); };
    }
    if (target == "healthy") {
        return [this] {
            if (const UnitStudy* study = workspace_.study()) {
                workspace_.rewind(study->atWork().iteration());
            }
        };
    }
    facts_.valueOf(target);
    return [this, target] {
        if (const double iteration = facts_.valueOf(target); !std::isnan(iteration)) {
            workspace_.rewind(static_cast<int>(std::clamp(iteration, 0.0, 1e9)));
        }
    };
}

LessonActions::Action LessonActions::tryOut(const QString& change) {
    // In the order of Edit::Kind.
    const auto kind = static_cast<Edit::Kind>(
        oneOf({"hold-off", "swap", "revive", "add", "copy", "saturated", "idle"}, change));
    return [this, kind] { workspace_.tryEdit({kind, workspace_.selection().unit.value_or(0)}); };
}

LessonActions::Action LessonActions::operate(const QString& verb, const QString& text) {
    const QString name = text.section(' ', 0, 0);
    QWidget* widget = director_.find(name);
    auto* button = qobject_cast<QAbstractButton*>(widget);
    auto* box = qobject_cast<QComboBox*>(widget);
    if (verb == "point" && (widget != nullptr || name == "none")) {
        return [this, widget] { director_.point(widget); };
    }
    if (verb == "enlarge" && qobject_cast<Exportable*>(widget) != nullptr) {
        return [this, widget] { director_.point(widget, Director::Room::Whole); };
    }
    if ((verb == "press" || verb == "release") && button != nullptr && button->isCheckable()) {
        return [button, on = verb == "press"] { button->isChecked() == on ? void() : button->click(); };
    }
    if (verb == "choose" && box != nullptr) {
        return [box, entry = text.section(' ', 1)] {
            box->setCurrentText(entry);
            emit box->activated(box->currentIndex());
        };
    }
    throw InputError("There is nothing called " + quotedText(name) + " to " + verb + '.');
}

} // namespace prunescope::ui
