#include "ui/workspace/workspace.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/run/exports.h"
#include "core/table/column_roles.h"
#include "core/table/table_reader.h"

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
    for (const auto& each : branches_) {
        each->stop();
    }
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
                startOver(false);
                emit tableChanged();
            } else {
                emit stateChanged();
                emit failed(failure);
            }
        });
    });
}

void Workspace::abandon(Index place) {
    // Joining the thread and freeing a large run take time that the window should not wait for.
    branches_[place]->stop();
    chores_.start([abandoned = branches_[place].release()] { delete abandoned; });
    branches_.erase(branches_.begin() + place);
}

void Workspace::startOver(bool isSameTable) {
    if (!branches_.empty() && (branch().settings().units != data_.settings.units ||
                               branch().settings().sources != data_.settings.sources)) {
        selection_ = {.row = selection_.row};
    }
    // The same settings repeat the same run, so its tries still belong to it.
    const bool keepsTries = !branches_.empty() && isSameTable && !settingsAwaitRestart();
    if (keepsTries) {
        showBranch(0);
        abandon(0);
    }
    while (!keepsTries && !branches_.empty()) {
        abandon(0);
    }
    branches_.insert(branches_.begin(), std::make_unique<Branch>(data_.table, data_.settings, pace_));
    shown_ = 0;
    triesMade_ = keepsTries ? triesMade_ : 0;
    emit settingsChanged();
    announceAll();
}

void Workspace::announceView() {
    study_.reset();
    emit viewChanged();
    emit historyChanged();
}

void Workspace::announceAll() {
    announceView();
    emit stateChanged();
}

void Workspace::train() {
    if (state() == State::Finished) {
        startOver();
    }
    current().play();
    current().goLive();
    announceAll();
}

void Workspace::pause() {
    current().pause();
    emit stateChanged();
}

void Workspace::step() {
    current().step();
    current().goLive();
    announceAll();
}

void Workspace::stop() {
    if (!opening_.isEmpty()) {
        stopOpening_.request_stop();
        opening_.clear();
        emit stateChanged();
    } else if (!frame()) {
        startOver();
    } else if (state() != State::Ready) {
        current().stop();
    }
}

void Workspace::restart() {
    startOver();
    train();
}

void Workspace::separate() {
    if (branch().canSeparate()) {
        data_.settings.separate = data_.settings.separate || shown_ == 0; // so that a restart repeats it
        current().separate();
        current().goLive();
        emit settingsChanged();
        announceAll();
    }
}

void Workspace::exportTo(const QString& folder) {
    if (!branch().canExport()) {
        return;
    }
    try {
        prepareFolder(folder, false, "Choose another folder.");
    } catch (const InputError& error) {
        emit failed(error.what());
        return;
    }
    current().exportTo(folder);
    emit stateChanged();
}

void Workspace::setPace(Pace pace) {
    pace_ = pace;
    for (const auto& each : branches_) {
        each->setPace(pace);
    }
    emit stateChanged();
}

void Workspace::setSettings(const Settings& settings) {
    if (settings == data_.settings) {
        return;
    }
    data_.settings = settings;
    if (state() == State::Ready && branches_.size() == 1) {
        startOver();
    } else {
        emit settingsChanged();
    }
}

Selection Workspace::selection() const {
    Selection selection = selection_;
    if (frame() != nullptr && selection.unit >= frame()->record.units()) {
        selection.unit.reset();
    }
    return selection;
}

void Workspace::select(const Selection& selection) {
    selection_ = selection;
    announceView();
}

void Workspace::pickUnit(Index unit) {
    if (selection_.unit == unit) {
        rewindToUnit();
    } else {
        select({unit, selection_.source, selection_.row});
    }
}

void Workspace::setVarianceView(VarianceView view) {
    varianceView_ = view;
    announceView();
}

const UnitStudy* Workspace::study() const {
    if (const auto unit = selection().unit; unit && frame() && !study_) {
        study_ = branch().study(*unit);
    }
    return study_ ? &*study_ : nullptr;
}

void Workspace::rewind(int iteration) {
    const Frame* before = frame();
    current().rewind(iteration);
    if (frame() == before) {
        emit historyChanged();
    } else {
        announceView();
    }
}

void Workspace::rewindToUnit() {
    if (const UnitStudy* unit = study(); unit && unit->loss) {
        const int off = unit->loss->event.iteration;
        rewind(unit->now.iteration() > off ? off : unit->atWork().iteration());
    }
}

void Workspace::goLive() {
    current().goLive();
    announceView();
}

void Workspace::setReplaying(bool replaying) {
    current().setReplaying(replaying);
    announceView();
}

void Workspace::tryEdit(const Edit& edit) {
    if (!frame()) {
        return;
    }
    try {
        if (std::ssize(branches_) > mostTries) {
            throw InputError("There are " + fixedText(mostTries) +
                             " tries already. Discard one to make room.");
        }
        branches_.push_back(std::make_unique<Branch>(data_.table, branch(), edit, triesMade_ + 1, pace_));
    } catch (const InputError& error) {
        emit failed(error.what());
        return;
    }
    ++triesMade_;
    emit tryBegan();
    branches_.back()->play();
    if (edit.adds()) {
        selection_.unit = branches_.back()->newest()->record.units();
    }
    showBranch(std::ssize(branches_) - 1);
}

void Workspace::showBranch(Index place) {
    if (place != shown_) {
        current().pause();
        current().setReplaying(false);
        shown_ = place;
        announceAll();
    }
}

void Workspace::discardTry() {
    if (shown_ > 0) {
        abandon(std::exchange(shown_, 0));
        announceAll();
    }
}

void Workspace::collectMail() {
    const Frame* frameBefore = frame();
    const State stateBefore = state();
    const bool wasReplaying = branch().isReplaying();
    current().replayFor(poll_.intervalAsDuration(), pace_);
    const bool hasMoved = frame() != frameBefore;
    std::vector<Branch::News> news;
    news.reserve(branches_.size());
    for (const auto& each : branches_) {
        news.push_back(each->collectMail());
    }
    if (hasMoved || (news[shown_].hasFrame && branch().isLive())) {
        announceView();
    } else if (news[shown_].hasFrame || wasReplaying) {
        emit historyChanged();
    }
    for (const Branch::News& each : news) {
        if (!each.failure.isEmpty()) {
            emit failed(each.failure);
        } else if (each.exported) {
            emit exported(*each.exported);
        }
    }
    if (state() != stateBefore || news[shown_].exported) {
        emit stateChanged();
    }
}

} // namespace prunescope::ui
