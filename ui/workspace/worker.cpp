#include "ui/workspace/worker.h"

#include "core/base/cancel.h"

#include <utility>

namespace prunescope::ui {

Worker::Worker(std::shared_ptr<const Table> table, const Settings& settings, Pace pace)
    : pace_(pace), thread_([this, table = std::move(table), settings](const std::stop_token& stop) {
          try {
              Run run(table, settings, stop);
              train(run, stop);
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

Worker::Mail Worker::collect() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(mail_, {});
}

void Worker::train(Run& run, const std::stop_token& stop) {
    while (!run.stopReason()) {
        awaitTurn(run, stop);
        const auto began = std::chrono::steady_clock::now();
        run.step(stop);

        std::unique_lock lock(mutex_);
        const Pace pace = pace_;
        // At full speed, a frame is made only when the window has taken the last.
        if (pace != Pace::Full || !mail_.frame || run.stopReason()) {
            lock.unlock();
            publish(run);
            lock.lock();
        }
        changed_.wait_until(lock, stop, began + dwellTime(pace, run.history()),
                            [&] { return pace == Pace::Full || pace_ != pace || !playing_; });
    }
}

void Worker::awaitTurn(const Run& run, const std::stop_token& stop) {
    const auto mayStep = [this] { return playing_ || stepsOwed_ > 0; };
    std::unique_lock lock(mutex_);
    if (!mayStep() || published_ == 0) {
        lock.unlock();
        publish(run);
        lock.lock();
        changed_.wait(lock, stop, mayStep);
    }
    stepsOwed_ = std::max(0, stepsOwed_ - 1);
}

void Worker::publish(const Run& run) {
    auto frame = std::make_shared<const Frame>(run.frame());
    const auto& records = run.history().records();
    const std::scoped_lock lock(mutex_);
    mail_.frame = std::move(frame);
    mail_.records.insert(mail_.records.end(), records.begin() + published_, records.end());
    published_ = std::ssize(records);
}

} // namespace prunescope::ui
