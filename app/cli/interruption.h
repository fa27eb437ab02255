#pragma once

#include <stop_token>
#include <thread>

namespace prunescope::cli {

/// While this lasts, the signals that would end the program ask it to stop instead, however many of them
/// come: Ctrl-C, SIGTERM as job schedulers send it, the loss of the terminal, and a pipe that has closed.
/// There may be only one at a time.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    /// It is requested at the first signal.
    std::stop_token stop() const { return stop_.get_token(); }
    /// It is requested a few seconds later, when whatever is not essential should be left undone.
    std::stop_token hurry() const { return hurry_.get_token(); }

private:
    void watch(const std::stop_token& ended);

    std::stop_source stop_;
    std::stop_source hurry_;
    std::jthread watcher_;
};

} // namespace prunescope::cli
