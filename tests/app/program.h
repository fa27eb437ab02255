#pragma once

#include "core/table/formats/table_reader.h"
#include "tests/support/files.h"

#include <QJsonDocument>
#include <QProcess>
#include <QTemporaryDir>

namespace prunescope::testing {

/// Runs prunescope-cli in a folder of its own.
class Program {
public:
    Program() { process.setWorkingDirectory(folder.path()); }

    QTemporaryDir folder;
    QProcess process;

    void start(const QString& arguments) { process.start(CLI_PATH, QProcess::splitCommand(arguments)); }

    int exitStatus() {
        return process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit
                   ? process.exitCode()
                   : -1;
    }

    void startUntil(const QString& arguments, const QByteArray& news) {
        process.setReadChannel(QProcess::StandardError);
        start(arguments);
        for (QByteArray progress; !progress.contains(news); progress += process.readAll()) {
            if (!process.waitForReadyRead(-1)) {
                throw std::runtime_error("it ended without that news");
            }
        }
    }

    int run(const QString& arguments) {
        start(arguments);
        return exitStatus();
    }

    QJsonDocument json(const QString& name) const {
        return QJsonDocument::fromJson(readFile(folder.filePath(name)));
    }
    Table csv(const QString& name) const { return readCells(Source::ofFile(folder.filePath(name)), {}); }
    QString line(const QString& name, int index) const {
        return readFile(folder.filePath(name)).split('\n').value(index);
    }
};

} // namespace prunescope::testing
