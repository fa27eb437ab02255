#include "ui/workspace/chores.h"

namespace prunescope::ui {

Chores::Chores() {
    pool_.setMaxThreadCount(4); // so that a new file does not queue behind one that is being abandoned
}

void Chores::start(const QString& doing, Work work) {
    const std::stop_source stop;
    const auto share = std::make_shared<std::atomic<double>>();
    if (!doing.isEmpty()) {
        shown_.push_back({doing, stop, share});
        emit changed();
    }
    pool_.start([this, stop, share, work = std::move(work)]() mutable {
        std::function<void()> next;
        try {
            next = std::exchange(work, {})(
                {stop.get_token(), [share](double done) { share->store(done, std::memory_order_relaxed); }});
        } catch (const Cancelled&) {
            next = nullptr;
        } catch (const std::exception& error) {
            next = [this, message = QString(error.what())] { emit failed(message); };
        }
        QMetaObject::invokeMethod(this, [this, stop, next = std::move(next)] {
            if (shown_.remove_if([&](const Shown& each) { return each.stop == stop; }) > 0) {
                emit changed();
            }
            if (next) {
                next();
            }
        });
    });
}

void Chores::cancel() {
    std::ranges::for_each(shown_, &std::stop_source::request_stop, &Shown::stop);
}

} // namespace prunescope::ui
