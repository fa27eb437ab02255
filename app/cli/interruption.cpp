#include "app/cli/interruption.h"

#include <semaphore.h>

#include <condition_variable>
#include <csignal>

namespace prunescope::cli {
namespace {

constexpr std::chrono::seconds grace{5};

/// Posting to this is one of the few things that a signal handler may do. It is never destroyed, since the
/// handlers stay: a late signal must not change the exit status of a program that is about to end.
sem_t wakeUp;

void onSignal(int /*signal*/) {
    sem_post(&wakeUp);
}

} // namespace

Interruption::Interruption() {
    sem_init(&wakeUp, 0, 0);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
        if (std::signal(signal, onSignal) == SIG_IGN && signal == SIGHUP) {
            std::signal(signal, SIG_IGN); // as nohup has asked
        }
    }
    watcher_ = std::jthread([this](const std::stop_token& ended) { watch(ended); });
}

Interruption::~Interruption() {
    watcher_.request_stop();
    sem_post(&wakeUp);
}

void Interruption::watch(const std::stop_token& ended) {
    while (sem_wait(&wakeUp) != 0) {
        // The handler ran on this thread, and cut the wait short.
    }
    stop_.request_stop();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, ended, grace, [] { return false; });
    hurry_.request_stop();
}

} // namespace prunescope::cli
