#include "core/run/memory.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/model/trainer.h"

#include <algorithm>

namespace prunescope {

double memoryNeeded(const Settings& settings, Index rows, Index columns) {
    const auto cells = static_cast<double>(rows * columns);
    const MethodSpec& method = specOf(settings.method);
    const double attempt = method.attemptBytes(settings, rows, columns);
    const auto starts = static_cast<int>(method.origins(settings).size());
    // The table as read and as chosen, its standardised copy, and the predictions that are exported.
    return 48 * cells + attempt * std::min(starts, settings.threads + 1);
}

void requireMemory(const Settings& settings, const Table& table, double available) {
    const Index columns = std::ssize(table.withRole(Role::Used));
    const double needed = memoryNeeded(settings, table.rows, columns);
    if (needed <= available) {
        return;
    }
    QStringList remedies;
    for (const auto& [member, noun] :
         {std::pair{&Settings::sources, "source"}, {&Settings::units, "hidden unit"}}) {
        Settings smaller = settings;
        while (smaller.*member > 0 && memoryNeeded(smaller, table.rows, columns) > available) {
            --(smaller.*member);
        }
        if (smaller.*member > 0) {
            remedies << countText(smaller.*member, noun);
        }
    }
    Index rows = table.rows;
    while (rows > 0 && memoryNeeded(settings, rows, columns) > available) {
        rows = rows * 9 / 10;
    }
    if (rows > 1) {
        remedies << countText(rows, "row");
    }
    throw InputError("This model needs about " + significantText(needed / 1e9, 2) +
                     " GB of memory, and this program may use " + significantText(available / 1e9, 2) +
                     " GB. It would fit with " +
                     (remedies.empty() ? "fewer columns" : remedies.join(", or with ")) + '.');
}

} // namespace prunescope
