#include "ui/workspace/workspace.h"

#include "core/base/input_error.h"
#include "core/run/exports.h"
#include "core/table/column_roles.h"
#include "core/table/table_reader.h"
#include "ui/workspace/worker.h"

#include <QFileInfo>

#include <utility>

namespace prunescope::ui {

Workspace::Workspace() : data_(dataOf(examples().front())) {
    startOver();
    connect(&poll_, &QTimer::timeout, this, &Workspace::collectMail);
    poll_.setTimerType(Qt::PreciseTimer);
    poll_.start(30);
    chores_.setMaxThreadCount(4); // so that a new file does not queue behind one that is being abandoned
}

Workspace::~Workspace() {
    stopOpening_.request_stop();
    worker_->stop();
}

Workspace::Data Workspace::dataOf(Table table, const Settings& settings, const QString& lookFor) {
    const Settings resolved = resolve(settings, table);
    return {std::make_shared<const Table>(std::move(table)), resolved, lookFor};
}

Workspace::Data Workspace::dataOf(const Example& example) {
    return dataOf(example.table(), {.units = example.units, .sources = example.sources}, example.lookFor);
}

void Workspace::openFile(const QString& path) {
    open(QFileInfo(path).fileName(),
         [path](const std::stop_token& stop) { return dataOf(readTable(path, {}, stop), {}, {}); });
}

void Workspace::openExample(const Example& example) {
    open(example.title, [example](const std::stop_token&) { return dataOf(example); });
}

void Workspace::useColumns(const QStringList& names) {
    open(table().name, [data = data_, names](const std::stop_token&) {
        Table table = *data.table;
        assignRoles(table, {.columns = names});
        return dataOf(std::move(table), data.settings, {});
    });
}

void Workspace::open(const QString& name, const std::function<Data(const std::stop_token&)>& load) {
    std::exchange(stopOpening_, {}).request_stop();
    opening_ = name;
    emit stateChanged();
    chores_.start([this, load, stop = stopOpening_.get_token()] {
        Data data;
        QString failure;
        try {
            data = load(stop);
        } catch (const std::exception& error) {
            failure = error.what();
        }
        QMetaObject::invokeMethod(this, [this, data, failure, stop] {
            if (stop.stop_requested()) {
                return;
            }
            opening_.clear();
            if (data.table) {
                data_ = data;
                selection_ = {};
                startOver();
                emit tableChanged();
            } else {
                emit stateChanged();
                emit failed(failure);
            }
        });
    });
}

void Workspace::startOver() {
    if (worker_) {
        // Joining the thread and freeing a large run take time that the window should not wait for.
        worker_->stop();
        chores_.start([abandoned = worker_.release()] { delete abandoned; });
    }
    if (runSettings_.units != data_.settings.units || runSettings_.sources != data_.settings.sources) {
        selection_ = {.row = selection_.row};
    }
    runSettings_ = data_.settings;
    worker_ = std::make_unique<Worker>(data_.table, runSettings_, pace_);
    exporting_ = false;
    frame_.reset();
    history_ = {};
    setState(State::Ready);
    emit settingsChanged();
    emit viewChanged();
}

void Workspace::train() {
    if (state_ == State::Finished) {
        startOver();
    }
    worker_->setPlaying(true);
    setState(State::Training);
}

void Workspace::pause() {
    if (state_ == State::Training) {
        worker_->setPlaying(false);
        setState(State::Paused);
    }
}

void Workspace::step() {
    if (state_ != State::Finished) {
        worker_->setPlaying(false);
        worker_->stepOnce();
        setState(State::Paused);
    }
}

void Workspace::stop() {
    if (!opening_.isEmpty()) {
        stopOpening_.request_stop();
        opening_.clear();
        emit stateChanged();
    } else if (!frame_) {
        startOver();
    } else if (state_ != State::Ready) {
        worker_->stop();
    }
}

void Workspace::restart() {
    startOver();
    train();
}

bool Workspace::canSeparate() const {
    return canExport() && frame_->stop != StopReason::Interrupted && !runSettings_.separate &&
           frame_->record.sourcesInUse() > 0;
}

void Workspace::separate() {
    if (canSeparate()) {
        data_.settings.separate = runSettings_.separate = true; // so that a restart repeats it
        worker_->separate();
        setState(State::Training);
        emit settingsChanged();
    }
}

void Workspace::exportTo(const QString& folder) {
    if (!canExport()) {
        return;
    }
    try {
        prepareFolder(folder, false, "Choose another folder.");
    } catch (const InputError& error) {
        emit failed(error.what());
        return;
    }
    exporting_ = true;
    worker_->exportTo(folder);
    emit stateChanged();
}

void Workspace::setPace(Pace pace) {
    pace_ = pace;
    worker_->setPace(pace);
    emit stateChanged();
}

void Workspace::setSettings(const Settings& settings) {
    if (settings == data_.settings) {
        return;
    }
    data_.settings = settings;
    if (state_ == State::Ready) {
        startOver();
    } else {
        emit settingsChanged();
    }
}

void Workspace::select(const Selection& selection) {
    selection_ = selection;
    emit viewChanged();
}

void Workspace::setState(State state) {
    state_ = state;
    emit stateChanged();
}

void Workspace::collectMail() {
    Worker::Mail mail = worker_->collect();
    if (mail.frame) {
        if (!mail.records.empty() && mail.records.front().iteration == 0) {
            history_ = {};
        }
        for (Record& record : mail.records) {
            history_.append(std::move(record));
        }
        frame_ = std::move(mail.frame);
        if (frame_->stop) {
            setState(State::Finished);
        }
        emit viewChanged();
    }
    if (mail.exported || !mail.failure.isEmpty()) {
        exporting_ = false;
        setState(State::Finished);
    }
    if (!mail.failure.isEmpty()) {
        emit failed(mail.failure);
    } else if (mail.exported) {
        emit exported(*mail.exported);
    }
}

} // namespace prunescope::ui
