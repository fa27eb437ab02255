#include "ui/workspace/worker.h"

#include "core/base/cancel.h"

#include <QScopeGuard>
#include <sys/resource.h>

#include <utility>

namespace prunescope::ui {

Worker::Worker(std::function<Run(const std::stop_token&)> makeRun, Pace pace)
    : pace_(pace), thread_([this, makeRun = std::move(makeRun)](const std::stop_token& quit) {
          // The window comes first when cores are short. On Linux this affects only this thread and those it
          // starts.
          setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
          try {
              Run& run = make(makeRun);
              yardstick_ = std::make_shared<const Yardstick>(yardstickOf(
                  run.sharedTable(), run.data(), std::ssize(run.history().all().now().sourceInUse), quit));
              publish(run);
              do {
                  train(run);
                  review(run, quit);
              } while (awaitSeparation(run, quit));
          } catch (const Cancelled&) {
              return; // before the first frame, so there is nothing to report
          } catch (const std::exception& error) {
              change([&] { mail_.failure = error.what(); });
          }
      }) {}

void Worker::change(const auto& edit) {
    const std::scoped_lock lock(mutex_);
    edit();
    changed_.notify_all();
}

void Worker::setPlaying(bool playing) {
    change([&] { playing_ = playing; });
}

void Worker::setPace(Pace pace) {
    change([&] { pace_ = pace; });
}

void Worker::stepOnce() {
    change([&] { ++stepsOwed_; });
}

void Worker::separate() {
    change([&] {
        stopTraining_ = {}; // a stop that came just too late for the last stage is not meant for this one
        separationWanted_ = playing_ = true;
    });
}

void Worker::alter(const auto& work) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return visitors_ == 0; });
    isAltering_ = true;
    lock.unlock();
    const auto whenDone = qScopeGuard([this] { change([this] { isAltering_ = false; }); });
    work();
}

Run& Worker::make(const std::function<Run(const std::stop_token&)>& makeRun) {
    const auto whenDone = qScopeGuard([this] { change([this] { isAltering_ = false; }); });
    return run_.emplace(makeRun(stopToken()));
}

void Worker::visit(const std::function<void(const Run&)>& use) {
    std::unique_lock lock(mutex_);
    ++visitors_;
    changed_.wait(lock, [this] { return !isAltering_; });
    lock.unlock();
    const auto whenDone = qScopeGuard([this] { change([this] { --visitors_; }); });
    if (!run_) {
        throw std::runtime_error("The run has not started, so there is nothing to save.");
    }
    use(*run_);
}

std::stop_token Worker::stopToken() {
    const std::scoped_lock lock(mutex_);
    return stopTraining_.get_token();
}

Worker::Mail Worker::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(mail_, {});
}

void Worker::train(Run& run) {
    const std::stop_token stop = stopToken();
    while (!run.stopReason()) {
        awaitTurn(run);
        std::unique_lock lock(mutex_);
        const Pace chosen = pace_;
        // Only the first attempt is for watching. The others just have to get done.
        const bool hurries = playing_ && (chosen == Pace::Full || run.awaitsControl() ||
                                          (run.shownAttempt() > 0 && !run.history().all().separationStart()));
        lock.unlock();

        const auto began = std::chrono::steady_clock::now();
        alter([&] { run.step(stop, hurries ? Run::fullSpeedSlice : Run::Duration()); });

        lock.lock();
        // In a hurry, a frame is made only when the window has taken the last.
        if (!hurries || !mail_.frame || run.stopReason()) {
            lock.unlock();
            publish(run);
            lock.lock();
        }
        changed_.wait_until(lock, stop, began + dwellTime(chosen, run.history().all()),
                            [&] { return hurries || pace_ != chosen || !playing_; });
    }
}

void Worker::review(const Run& run, const std::stop_token& quit) {
    try {
        Frame everyRow = run.frame(run.everyRow(), quit);
        Fit fit = fitOf(everyRow, *yardstick_, std::nullopt, quit);
        Appraisal appraisal = appraise(*everyRow.model, everyRow.record);
        auto made = std::make_shared<const Review>(
            Review{summarise(run, quit), std::move(everyRow), std::move(fit), std::move(appraisal)});
        change([&] { mail_.review = std::move(made); });
    } catch (const Cancelled&) {
        return; // nobody will see it
    }
}

void Worker::awaitTurn(const Run& run) {
    const auto mayStep = [this] { return playing_ || stepsOwed_ > 0; };
    std::unique_lock lock(mutex_);
    if (!mayStep()) {
        lock.unlock();
        publish(run, true);
        lock.lock();
        changed_.wait(lock, stopTraining_.get_token(), mayStep);
    }
    stepsOwed_ = std::max(0, stepsOwed_ - 1);
}

bool Worker::awaitSeparation(Run& run, const std::stop_token& quit) {
    std::unique_lock lock(mutex_);
    if (!changed_.wait(lock, quit, [this] { return separationWanted_; })) {
        return false;
    }
    separationWanted_ = false;
    lock.unlock();
    alter([&] { run.separate(); });
    publish(run);
    return true;
}

void Worker::publish(const Run& run, bool isPaused) {
    auto frame = std::make_shared<const Frame>(run.frame());
    Archive archive = run.archive();
    if (isPaused || frame->stop) {
        archive.keepTip(run.trainer(), run.history());
    }
    const auto& records = run.history().records();
    const std::scoped_lock lock(mutex_);
    if (std::exchange(publishedAttempt_, frame->attempt) != frame->attempt) {
        publishedRecords_ = 0;
        mail_.records.clear();
    }
    mail_.frame = std::move(frame);
    mail_.archive = std::move(archive);
    mail_.yardstick = yardstick_;
    mail_.review.reset();
    mail_.records.insert(mail_.records.end(), records.begin() + publishedRecords_, records.end());
    publishedRecords_ = std::ssize(records);
}

} // namespace prunescope::ui
