#include "ui/lessons/lesson_player.h"

#include "core/base/input_error.h"

#include <QPointer>
#include <QRegularExpression>

namespace prunescope::ui {

LessonPlayer::LessonPlayer(Workspace& workspace, Director& director)
    : workspace_(workspace), director_(director), facts_(workspace), actions_(workspace, director, facts_) {
    // Queued, since its own commands send these too.
    connect(&workspace, &Workspace::historyChanged, this, &LessonPlayer::advance, Qt::QueuedConnection);
    connect(&workspace, &Workspace::tableChanged, this, [this] {
        if (!isLoading_) { // the student has opened something else
            leave();
        }
    });
}

std::vector<LessonPlayer::Choice> LessonPlayer::choicesIn(const QString& text) {
    static const QRegularExpression choice(R"(^(.+)\[(.+)\]$)");
    std::vector<Choice> choices;
    for (const QString& part : text.split('|')) {
        const QRegularExpressionMatch match = choice.match(part.trimmed());
        if (!match.hasMatch()) {
            throw InputError(
                "Give each choice its condition, as in “All [units = offered] | Some [units < offered]”.");
        }
        choices.push_back({match.captured(1).trimmed(), match.captured(2)});
    }
    return choices;
}

void LessonPlayer::rehearse(const Lesson& lesson) {
    Facts facts(workspace_);
    facts.setRehearsing(true);
    LessonActions actions(workspace_, director_, facts);
    const auto check = [&](const Lesson::Line& line) {
        if (line.verb.isEmpty() || line.verb == "reveal") {
            facts.filledIn(line.text);
        } else if (line.verb == "wait" || line.verb == "claim") {
            facts.hold(line.text);
        } else if (line.verb == "keep") {
            facts.keep(line.text);
        } else if (line.verb == "ask") {
            std::ranges::for_each(choicesIn(facts.filledIn(line.text)),
                                  [&](const Choice& choice) { facts.hold(choice.condition); });
        } else {
            actions.prepare(line, lesson);
        }
    };
    for (const Lesson::Step& step : lesson.steps) {
        for (const Lesson::Line& line : step.lines) {
            try {
                check(line);
            } catch (const InputError& error) {
                throw InputError(lesson.placeOf(line) + error.what());
            }
        }
    }
}

void LessonPlayer::start(const QString& path) {
    try {
        Lesson lesson = Lesson::read(path);
        rehearse(lesson);
        leave();
        lesson_ = std::move(lesson);
    } catch (const InputError& error) {
        emit workspace_.failed(error.what());
        return;
    }
    broken_.clear();
    held_ = 0;
    director_.offerOnly(QStringList());
    beginStep();
}

void LessonPlayer::leave() {
    if (!isPlaying()) {
        return;
    }
    pages_.clear();
    facts_.forget();
    choices_.clear();
    prediction_.reset();
    usualPace_.reset();
    scene_.reset();
    isAsking_ = isLoading_ = isHeldByRun_ = false;
    ++loads_;
    director_.point(nullptr);
    director_.offerOnly({});
    emit changed();
}

void LessonPlayer::beginStep() {
    shown_ = pages_.size();
    pages_.emplace_back();
    line_ = 0;
    advance();
    emit changed();
}

void LessonPlayer::advance() try {
    const std::pair before(line_, isHeldByRun_);
    while (isPlaying() && !isAsking_ && !isLoading_ && line_ < std::ssize(lines()) && restoreScene() &&
           perform(lines()[line_])) {
        if (++line_ == std::ssize(lines()) && workspace_.frame() != nullptr) {
            const Branch& branch = workspace_.branch();
            scene_ = {workspace_.selection(), branch.hasEnded(),
                      branch.isLive() ? std::nullopt : std::optional(branch.frame()->record.iteration)};
        }
    }
    if (std::pair(line_, isHeldByRun_) != before) {
        emit changed();
    }
} catch (const InputError& error) { // such as a table that has gone since the rehearsal
    leave();
    emit workspace_.failed(error.what());
}

bool LessonPlayer::restoreScene() {
    if (scene_ && scene_->hadEnded && !workspace_.branch().isLive()) {
        workspace_.goLive();
    }
    if (scene_ && scene_->hadEnded && !hasWaited("ended")) {
        return false;
    }
    if (const auto scene = std::exchange(scene_, std::nullopt)) {
        workspace_.select(scene->selection);
        scene->iteration ? workspace_.rewind(*scene->iteration) : workspace_.goLive();
    }
    return true;
}

bool LessonPlayer::perform(const Lesson::Line& line) {
    if (const auto example = actions_.dataOf(line, lesson_)) {
        load(*example);
        return false;
    }
    if (workspace_.frame() == nullptr) {
        return false;
    }
    if (line.verb == "wait") {
        return hasWaited(line.text);
    }
    if (line.verb == "ask") {
        choices_ = choicesIn(facts_.filledIn(line.text));
        prediction_.reset();
        isAsking_ = true;
        emit changed();
        return false;
    }
    if (line.verb.isEmpty()) {
        say(facts_.filledIn(line.text));
    } else if (line.verb == "keep") {
        facts_.keep(line.text);
    } else if (line.verb == "reveal") {
        reveal();
    } else if (line.verb != "claim") {
        actions_.prepare(line, lesson_)();
    } else if (facts_.hold(line.text)) {
        ++held_;
    } else {
        broken_ << lesson_.placeOf(line) + line.text;
        say("*This run has not gone as the lesson expects (`" + line.text + "`). Trust the plots.*");
    }
    return true;
}

bool LessonPlayer::hasWaited(const QString& condition) {
    // Once the run has ended, nothing more will come.
    isHeldByRun_ = !facts_.hold(condition) && !facts_.hold("ended");
    if (isHeldByRun_) {
        return false;
    }
    if (const auto pace = std::exchange(usualPace_, std::nullopt)) {
        workspace_.setPace(*pace);
    }
    return true;
}

void LessonPlayer::load(const Example& example) {
    isLoading_ = true;
    workspace_.chores().start(
        {}, [example, self = QPointer(this), load = ++loads_](const Progress&) -> std::function<void()> {
            try {
                return [self, load, made = example.made()] {
                    if (self && self->loads_ == load) {
                        self->workspace_.open(made);
                        self->isLoading_ = false;
                        ++self->line_;
                    }
                };
            } catch (const InputError& error) {
                return [self, message = QString(error.what())] {
                    if (self) {
                        self->leave();
                        emit self->workspace_.failed(message);
                    }
                };
            }
        });
}

void LessonPlayer::reveal() {
    const auto right = std::ranges::find_if(
        choices_, [this](const Choice& choice) { return facts_.hold(choice.condition); });
    const QString outcome = right == choices_.end() ? "" : "The answer is “" + right->text + "”.";
    if (!prediction_) {
        say(outcome.isEmpty() ? "" : '*' + outcome + '*');
    } else if (right - choices_.begin() == *prediction_) {
        say("*You were right.*");
    } else {
        say(("*You said “" + choices_[*prediction_].text + "”. " + outcome).trimmed() + '*');
    }
}

void LessonPlayer::say(const QString& paragraph) {
    pages_.back() += paragraph + "\n\n";
}

QStringList LessonPlayer::choices() const {
    QStringList texts;
    if (isAsking_ && isWaiting()) {
        std::ranges::transform(choices_, std::back_inserter(texts), &Choice::text);
    }
    return texts;
}

void LessonPlayer::answer(Index choice) {
    if (std::exchange(isAsking_, false)) {
        prediction_ = choice >= 0 ? std::optional(choice) : std::nullopt;
        ++line_;
        advance();
        emit changed();
    }
}

QString LessonPlayer::sequel() const {
    const QStringList all = builtInLessons();
    return all.contains(lesson_.path) ? all.value(all.indexOf(lesson_.path) + 1) : QString();
}

void LessonPlayer::next() {
    if (!isPlaying() || isLoading_) {
        return;
    }
    if (shown_ + 1 < pages_.size()) {
        ++shown_;
        emit changed();
    } else if (isOver()) {
        sequel().isEmpty() ? leave() : start(sequel());
    } else if (!isWaiting()) {
        beginStep();
    } else if (isAsking_) {
        answer(-1);
    } else if (!isHeldByRun_) {
        return;
    } else if (workspace_.state() == Workspace::State::Ready ||
               (workspace_.state() == Workspace::State::Paused && !workspace_.branch().isReplaying())) {
        workspace_.train();
    } else {
        usualPace_ = usualPace_.value_or(workspace_.pace());
        workspace_.setPace(Pace::Full);
        workspace_.setReplaying(!workspace_.branch().isLive());
    }
}

void LessonPlayer::back() {
    if (isPlaying() && shown_ > 0) {
        --shown_;
        emit changed();
    }
}

} // namespace prunescope::ui
