#include "app/cli/commands.h"
#include "core/table/table_reader.h"

#include <QDeadlineTimer>
#include <QScopeGuard>
#include <unistd.h>

#include <iostream>

namespace prunescope::cli {

Table read(const Input& input) {
    if (isatty(STDERR_FILENO) == 0) {
        return readTable(input.path, input.options);
    }
    QDeadlineTimer due(500);
    const auto show = [&](double share) {
        if (due.hasExpired()) {
            due.setRemainingTime(100);
            std::cerr << "reading  " << std::lround(100 * share) << "%\033[K\r";
        }
    };
    const auto clear = qScopeGuard([] { std::cerr << "\r\033[K"; });
    return readTable(input.path, input.options, {.show = show});
}

} // namespace prunescope::cli
