#pragma once

#include "core/run/run.h"
#include "ui/workspace/pace.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace prunescope::ui {

/// Trains one run on a thread of its own. Each run has its own mailbox, so a late frame from an abandoned run
/// has nowhere to arrive.
class Worker {
public:
    struct Mail {
        std::shared_ptr<const Frame> frame; ///< only the newest, so that a slow window never builds a queue
        std::vector<Record> records;        ///< every one up to that frame
        QString failure;
    };

    /// Publishes the starting frame, then waits.
    Worker(std::shared_ptr<const Table> table, const Settings& settings, Pace pace);

    void setPlaying(bool playing);
    void setPace(Pace pace);
    void stepOnce();
    /// Ends the run at its last whole iteration. It returns at once; the last frame comes by mail.
    void stop() { thread_.request_stop(); }

    Mail collect();

private:
    void train(Run& run, const std::stop_token& stop);
    void awaitTurn(const Run& run, const std::stop_token& stop);
    void publish(const Run& run);
    void change(const auto& edit);

    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool playing_ = false;
    int stepsOwed_ = 0;
    Pace pace_;
    Mail mail_;

    Index published_ = 0; ///< records; the worker thread's alone
    std::jthread thread_; ///< last, so that it is joined before the rest goes
};

} // namespace prunescope::ui
