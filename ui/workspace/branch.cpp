#include "ui/workspace/branch.h"

#include "core/base/text.h"
#include "core/inspect/try_report.h"
#include "ui/workspace/worker.h"

namespace prunescope::ui {

Branch::Branch(const std::shared_ptr<const Table>& table, const Settings& settings, Pace pace)
    : settings_(settings), worker_(std::make_shared<Worker>(
                               [table, settings](const std::stop_token& stop) {
                                   return Run(table, settings, stop, Archive::usualBudget);
                               },
                               pace)) {}

Branch::Branch(const std::shared_ptr<const Table>& table, const Branch& parent, const Edit& edit, int number,
               Pace pace)
    : edit_(edit), settings_(parent.settings_), yardstick_(parent.yardstick_) {
    Fork fork = forkAt(parent.past(), parent.archive_, edit);
    forkIteration_ = fork.start.iteration;
    name_ = QString("Try %1: ").arg(number) + edit.text() + ", from " + fixedText(forkIteration_) +
            (parent.past().separationStart() ? " (unseparated)" : "");
    settings_.separate = false;
    // The start stays on show until the worker has made the change.
    history_ = fork.history;
    archive_ = fork.archive;
    newest_ = frameOf(archive_.momentBy(forkIteration_));
    // It is made whatever happens, so that a try that is stopped at once still ends in a frame.
    worker_ = std::make_shared<Worker>(
        [table, settings = settings_, fork = std::move(fork)](const std::stop_token&) mutable {
            return Run(table, settings, std::move(fork));
        },
        pace);
}

Branch::Branch(Run run, const QString& name, Pace pace, std::optional<int> rewoundTo)
    : settings_(run.settings()), savedMoment_(rewoundTo) {
    if (const auto& departure = run.departure()) {
        edit_ = departure->edit;
        forkIteration_ = departure->iteration;
        name_ = name;
    }
    extent_ = {extent_.run, std::ssize(run.outcomes().all()) + (run.state().comparison ? 1 : 0),
               run.history().records().back().iteration};
    state_ = extent_.iteration + extent_.stages > 0 ? State::Paused : State::Ready;
    worker_ = std::make_shared<Worker>(
        [saved = std::make_shared<Run>(std::move(run))](const std::stop_token&) { return std::move(*saved); },
        pace);
}

Branch::~Branch() {
    worker_->stop();
}

Index Branch::nextNumber() {
    static Index last = 0;
    return ++last;
}

void Branch::noteExtent(const Frame& newest) {
    extent_ = {extent_.run, newest.attemptsFinished + (newest.comparison ? 1 : 0), newest.record.iteration};
}

RunAccess Branch::access() const {
    return [worker = worker_](const auto& use) { worker->visit(use); };
}

void Branch::play() {
    worker_->setPlaying(true);
    state_ = State::Training;
}

void Branch::pause() {
    if (state_ == State::Training) {
        worker_->setPlaying(false);
        state_ = State::Paused;
    }
}

void Branch::step() {
    if (state_ != State::Finished) {
        worker_->setPlaying(false);
        worker_->stepOnce();
        state_ = State::Paused;
    }
}

void Branch::stop() {
    worker_->stop();
}

bool Branch::canSeparate() const {
    return hasEnded() && newest_->stop != StopReason::Interrupted && !settings_.separate &&
           !specOf(settings_.method).isAutoencoder && newest_->record.sourcesInUse() > 0;
}

void Branch::separate() {
    settings_.separate = true;
    worker_->separate();
    state_ = State::Training;
}

void Branch::setPace(Pace pace) {
    worker_->setPace(pace);
}

Branch::News Branch::collectMail() {
    Worker::Mail mail = worker_->collect();
    News news{mail.frame != nullptr, mail.review, mail.failure};
    if (mail.frame) {
        if (!mail.records.empty() && mail.records.front().iteration == 0) {
            history_ = {};
            goLive();
        }
        for (Record& record : mail.records) {
            history_.append(std::move(record));
        }
        newest_ = std::move(mail.frame);
        archive_ = std::move(mail.archive);
        yardstick_ = std::move(mail.yardstick);
        review_.reset();
        noteExtent(*newest_);
        if (const auto iteration = std::exchange(savedMoment_, std::nullopt)) {
            show(*iteration);
        }
        state_ = newest_->stop ? State::Finished : state_;
    }
    review_ = news.review ? news.review : review_;
    if (!news.failure.isEmpty()) {
        state_ = State::Finished;
    }
    return news;
}

std::shared_ptr<const Frame> Branch::frameOf(const Moment& moment) const {
    auto frame = std::make_shared<Frame>(moment.model->frame(history_.records()[moment.iteration]));
    if (newest_) {
        frame->attempt = newest_->attempt;
        frame->attempts = newest_->attempts;
    }
    return frame;
}

void Branch::show(int iteration) {
    if (!newest_ || iteration >= newest_->record.iteration) {
        goLive();
    } else if (const Moment& moment = archive_.momentBy(std::max(0, iteration));
               !rewound_ || rewound_->record.iteration != moment.iteration) {
        rewound_ = frameOf(moment);
    }
}

void Branch::rewind(int iteration) {
    replayAt_.reset();
    show(iteration);
}

void Branch::goLive() {
    rewound_.reset();
    replayAt_.reset();
}

void Branch::setReplaying(bool replaying) {
    replayAt_.reset();
    if (replaying) {
        replayAt_ = rewound_ ? rewound_->record.iteration : forkIteration_;
        replayOwed_ = {};
        show(*replayAt_);
    }
}

void Branch::replayFor(std::chrono::duration<double> time, Pace pace) {
    if (!replayAt_) {
        return;
    }
    int at = *replayAt_;
    // At full speed a replay would be over before it was seen.
    replayOwed_ += pace == Pace::Full ? 4 * time : time;
    for (; replayOwed_.count() > 0 && at < newest_->record.iteration; ++at) {
        replayOwed_ -= dwellTime(std::min(pace, Pace::Watch), history_.upTo(at + 1));
    }
    replayAt_ = at;
    show(at);
}

QString Branch::report() const {
    if (!edit_ || !newest_) {
        return {};
    }
    return newest_->record.iteration > forkIteration_
               ? reportOnTry(*edit_, forkIteration_, history_.all(), *newest_)
               : "Making the change…";
}

UnitStudy Branch::study(Index unit) const {
    return studyUnit(unit, rewound_ ? rewound_ : newest_, past(), archive_,
                     review() ? &review()->appraisal : nullptr);
}

std::vector<Price> Branch::prices() const {
    return review() ? review()->appraisal.prices : frame()->model->prices();
}

} // namespace prunescope::ui
