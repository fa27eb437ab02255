#include "ui/workspace/keeper.h"

#include "core/store/exports.h"
#include "core/table/formats/table_reader.h"
#include "ui/workspace/recent_files.h"

#include <QRegularExpression>

namespace prunescope::ui {

Keeper::Keeper(Workspace& workspace) : workspace_(workspace) {
    // Saving another run must not replace this one's file unasked.
    connect(&workspace, &Workspace::startedOver, this, [this] {
        path_.clear();
        emit changed();
    });
}

bool Keeper::hasUnsavedWork() const {
    return workspace_.hasTrained() && workspace_.extent() != saved_;
}

Keeper::Stamp Keeper::stampOf(const QString& path) {
    constexpr qint64 tailBytes = 12;
    QFile file(path);
    const bool hasTail = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) &&
                         file.seek(std::max<qint64>(0, file.size() - tailBytes));
    return {QFileInfo(path).lastModified(), hasTail ? file.read(tailBytes) : QByteArray()};
}

bool Keeper::hasFileChanged() const {
    return QFileInfo::exists(path_) && stampOf(path_) != stamp_;
}

QString Keeper::suggestedName() const {
    static const QRegularExpression awkward(R"([/\\:*?"<>|]|\.\w{1,5}$)");
    return path_.isEmpty() ? QString(workspace_.table().name).remove(awkward)
                           : QFileInfo(path_).completeBaseName();
}

bool Keeper::mayWrite(const QString& path) {
    const QString& input = workspace_.import().path;
    const bool isInput = !input.isEmpty() && QFileInfo(path) == QFileInfo(input);
    if (isInput) {
        emit workspace_.failed("That would replace the table that is open. Choose another file.");
    }
    return !isInput;
}

void Keeper::open(const QString& path) {
    const auto stamp = std::make_shared<Stamp>();
    const auto read = [path, stamp](const Progress& progress) {
        *stamp = stampOf(path);
        return readRunFile(path, progress);
    };
    recover(QFileInfo(path).fileName(), read, [this, path, stamp] {
        rememberFile(path);
        path_ = path;
        stamp_ = *stamp;
        saved_ = workspace_.extent();
    });
}

void Keeper::recover(const QString& name, const Reader& read, const std::function<void()>& then) {
    const auto show = [this, then](RunFile& file) {
        workspace_.reopen(std::move(file));
        then();
        emit changed();
    };
    workspace_.chores().start("Opening " + name + "…", [read, show,
                                                        self = QPointer(this)](const Progress& progress) {
        const auto file = std::make_shared<RunFile>(read(progress));
        return whileAlive(self, [=, stop = progress.stop] { stop.stop_requested() ? void() : show(*file); });
    });
}

std::function<void()> Keeper::markingSaved(const QString& news, const std::function<void()>& then) {
    return whileAlive(this, [this, news, then, extent = workspace_.extent()] {
        saved_ = extent;
        emit workspace_.noticed(news);
        then ? then() : void();
        emit changed();
    });
}

void Keeper::save(const QString& path, const std::function<void()>& then) {
    if (!mayWrite(path)) {
        return;
    }
    const auto stamp = std::make_shared<Stamp>();
    const auto adoptPath = [this, path, stamp, then, run = workspace_.extent().front().run] {
        rememberFile(path);
        if (run == workspace_.extent().front().run) { // unless another has taken its place
            path_ = path;
            stamp_ = *stamp;
        }
        then ? then() : void();
    };
    workspace_.chores().start("Saving…",
                              [path, stamp, done = markingSaved("The run is saved in " + path, adoptPath),
                               saving = workspace_.saving()](const Progress& progress) {
                                  writeRunFile(saving, path, progress);
                                  *stamp = stampOf(path);
                                  return done;
                              });
}

void Keeper::exportTo(const QString& folder) {
    if (!workspace_.branch().isAtRest()) {
        return;
    }
    auto done = markingSaved("The results are in " + folder);
    const double bytes = exportBytes(workspace_.table(), workspace_.branch().settings());
    workspace_.chores().start(
        "Writing the results…", [=, saving = workspace_.saving()](const Progress& progress) {
            writeAnew(folder, exportedFiles(), bytes, [&] { exportResults(saving, folder, progress); });
            return done;
        });
}

void Keeper::exportMarkedRows(const QString& path) {
    if (!mayWrite(path) || workspace_.frame() == nullptr) {
        return;
    }
    write(path, [path, table = workspace_.import().table, frame = workspace_.branch().fullestFrame(),
                 rows = workspace_.markedRows()](const Progress& progress) {
        exportRows(*table, frame, rows, path, progress);
    });
}

void Keeper::apply(const QString& path) {
    workspace_.chores().start(
        "Applying the run to " + QFileInfo(path).fileName() + "…",
        [path, access = workspace_.branch().access(), training = workspace_.import().options,
         name = workspace_.table().name, self = QPointer(this)](const Progress& progress) {
            const ReadOptions options = optionsForNewRows({}, path, training, name);
            Table cells = readCells(path, options.dialect, progress.part(0, 0.3));
            std::shared_ptr<const Application> application;
            access([&](const Run& run) {
                application = std::make_shared<const Application>(
                    applyTo(run, std::move(cells), options.choices, progress.part(0.3, 1)));
            });
            return whileAlive(self, [self, application] { emit self->applied(application); });
        });
}

void Keeper::exportApplication(const std::shared_ptr<const Application>& applied, const QString& folder) {
    write(folder, [applied, folder](const Progress& progress) {
        writeAnew(folder, appliedFiles(), 0,
                  [&] { prunescope::exportApplication(*applied, folder, progress); });
    });
}

void Keeper::write(const QString& path, const std::function<void(const Progress&)>& writer) {
    auto done = whileAlive(this, [this, path] {
        emit wrote();
        emit workspace_.noticed("Saved as " + path);
    });
    workspace_.chores().start("Writing…", [writer, done](const Progress& progress) {
        writer(progress);
        return done;
    });
}

std::function<void()> Keeper::whileAlive(const QPointer<Keeper>& self, std::function<void()> then) {
    return [self, then = std::move(then)] { self ? then() : void(); };
}

} // namespace prunescope::ui
