#include "core/base/memory.h"

#include <QFile>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

namespace prunescope {
namespace {

QString textOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

double limitOn(int resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
               ? static_cast<double>(limit.rlim_cur)
               : HUGE_VAL;
}

} // namespace

double controlGroupLimit(const QString& root) {
    double lowest = HUGE_VAL;
    // Each line is "number:controllers:path". Version 2 names no controllers.
    const QStringList lines = textOf(root + "/proc/self/cgroup").split('\n');
    for (const QString& line : lines) {
        const QString controllers = line.section(':', 1, 1);
        const bool isVersion1 = controllers.split(',').contains("memory");
        if (!isVersion1 && !controllers.isEmpty()) {
            continue;
        }
        for (QStringList path = line.section(':', 2).split('/'); !path.empty(); path.removeLast()) {
            const QString file = isVersion1 ? "/memory" + path.join('/') + "/memory.limit_in_bytes"
                                            : path.join('/') + "/memory.max";
            const double limit = textOf(root + "/sys/fs/cgroup" + file).toDouble(); // "max" gives 0
            lowest = limit > 0 ? std::min(lowest, limit) : lowest;
        }
    }
    return lowest;
}

double availableMemory() {
    const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
    // Libraries and threads take addresses that hold nothing. It is measured once, so that the answer is
    // steady.
    static const double unusedAddresses = [page] {
        const QStringList pages = textOf("/proc/self/statm").split(' '); // mapped, and resident
        return page * (pages.value(0).toDouble() - pages.value(1).toDouble());
    }();
    return std::min({page * static_cast<double>(sysconf(_SC_PHYS_PAGES)), controlGroupLimit(),
                     std::max(0.0, limitOn(RLIMIT_AS) - unusedAddresses), limitOn(RLIMIT_DATA)});
}

} // namespace prunescope
