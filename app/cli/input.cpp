#include "app/cli/commands.h"

#include <QDeadlineTimer>
#include <unistd.h>

#include <iostream>

namespace prunescope::cli {

void say(const QString& line) {
    if (!line.isEmpty()) {
        std::cerr << line.toStdString() << '\n';
    }
}

Meter::Meter(const char* doing) {
    if (isatty(STDERR_FILENO) != 0) {
        progress_.show = [doing, due = std::make_shared<QDeadlineTimer>(500)](double share) {
            if (due->hasExpired()) {
                due->setRemainingTime(100);
                std::cerr << doing << "  " << std::lround(100 * share) << "%\033[K\r";
            }
        };
    }
}

Meter::~Meter() {
    std::cerr << (progress_.show ? "\r\033[K" : "");
}

} // namespace prunescope::cli
