// How fast a CSV file is read, from its bytes to columns with their roles, and in how much memory. Usage:
// reading_bench

#include "core/base/random.h"
#include "core/table/csv_writer.h"
#include "core/table/formats/table_reader.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <print>

using namespace prunescope;

namespace {

struct Shape {
    const char* name;
    int columns;
    int digits;
    bool hasLabels = false;
};

void writeCsv(const Shape& shape, double megabytes, const QString& path) {
    Random random(0);
    OutputFile file(path);
    for (int row = 0; megabytes > 0; ++row) {
        QByteArray line = shape.hasLabels ? "2024-03-01 12:00:" + QByteArray::number(row % 60) + ",site" +
                                                QByteArray::number(row % 7) + ','
                                          : "";
        for (int column = 0; column < shape.columns; ++column) {
            line += QByteArray::number(100 * random.gaussian(), 'f', shape.digits) +
                    (column + 1 < shape.columns ? ',' : '\n');
        }
        file.write(line);
        megabytes -= static_cast<double>(line.size()) / 1e6;
    }
    file.commit();
}

double medianSeconds(const QString& path, double& cells) {
    std::array<double, 3> seconds{};
    for (double& each : seconds) {
        QElapsedTimer timer;
        timer.start();
        const Table table = readTable(path);
        each = static_cast<double>(timer.nsecsElapsed()) / 1e9;
        cells = static_cast<double>(table.rows * std::ssize(table.columns));
    }
    std::ranges::sort(seconds);
    return seconds[1];
}

void bench(const Shape& shape) {
    const QTemporaryDir folder;
    writeCsv(shape, 100, folder.filePath("whole.csv"));
    writeCsv(shape, 10, folder.filePath("tenth.csv"));
    double cells = 0;
    const double tenth = medianSeconds(folder.filePath("tenth.csv"), cells);
    const double whole = medianSeconds(folder.filePath("whole.csv"), cells);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::println("{}: {:.0f} MB/s, peak {:.0f} MB ({:.1f} bytes a cell), a tenth takes {:.2f} of the time",
                 shape.name, 100 / whole, static_cast<double>(usage.ru_maxrss) * 1024 / 1e6,
                 static_cast<double>(usage.ru_maxrss) * 1024 / cells, tenth / whole);
}

} // namespace

int main() try {
    for (const Shape& shape :
         {Shape{"20 columns, 3 decimals", 20, 3}, Shape{"20 columns, 15 decimals", 20, 15},
          Shape{"10 columns, a time and a label", 10, 2, true}, Shape{"2,000 columns, 3 decimals", 2000, 3},
          Shape{"50 columns, whole numbers", 50, 0}}) {
        if (fork() == 0) { // so that each has a peak of its own
            bench(shape);
            return 0;
        }
        wait(nullptr);
    }
} catch (const std::exception& error) {
    qCritical("%s", error.what());
    return 1;
}
