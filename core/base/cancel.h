#pragma once

#include <exception>
#include <stop_token>

namespace prunescope {

/// Unwinds work that was asked to stop. Whatever throws it leaves its caller's state as it was.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfCancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace prunescope
