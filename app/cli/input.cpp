#include "app/cli/commands.h"
#include "core/base/output_file.h"

#include <QDeadlineTimer>
#include <unistd.h>

#include <iostream>

namespace prunescope::cli {

void print(const std::string& text) {
    if (!(std::cout << text << std::flush)) {
        throw WriteError("to standard output");
    }
}

void say(const QString& line) {
    if (!line.isEmpty()) {
        std::cerr << line.toStdString() << '\n';
    }
}

Meter::Meter(const char* doing, std::stop_token stop) : progress_{std::move(stop)} {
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
