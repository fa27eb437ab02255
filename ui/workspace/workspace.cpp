#include "ui/workspace/workspace.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/table/curation.h"
#include "ui/workspace/recent_files.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "core/run/memory.h"

#include <utility>

namespace prunescope::ui {

Workspace::Workspace() : data_(dataOf(examples().front().made())) {
    branches_.push_back(std::make_unique<Branch>(data_.import.table, data_.settings, pace_));
    connect(&chores_, &Chores::failed, this, &Workspace::failed);
    connect(&poll_, &QTimer::timeout, this, &Workspace::collectMail);
    connect(&comparisons_, &Comparisons::failed, this, &Workspace::failed);
    poll_.setTimerType(Qt::PreciseTimer);
    poll_.start(30);
}

Workspace::~Workspace() {
    for (const auto& each : branches_) {
        each->stop();
    }
}

Workspace::Data Workspace::dataOf(const MadeExample& example) {
    return {{.options = {.choices = example.choices}, .cells = example.cells, .table = example.table},
            example.settings,
            example.lookFor};
}

void Workspace::open(const MadeExample& example) {
    adopt(dataOf(example));
}

void Workspace::open(const Import& import) {
    if (import.table != data_.import.table) {
        rememberFile(import.path);
        const bool isSameFile = import.cells == data_.import.cells;
        adopt({import, resolve(isSameFile ? data_.settings : Settings(), *import.table),
               isSameFile ? data_.lookFor : QString(),
               isSameFile ? data_.isFromFile : QFileInfo(import.path).isFile()});
    }
}

void Workspace::reopen(RunFile file) {
    const auto& [options, cells, table, isFromFile, lookFor] = file.data;
    const Settings settings = file.runs.front().settings();
    adopt({{.options = options, .cells = cells, .table = table}, settings, lookFor, isFromFile},
          std::move(file.runs), file.view);
    showPage(static_cast<int>(file.view.page));
}

Saving Workspace::saving() const {
    Saving saving{{import().options, import().cells, import().table, data_.isFromFile, data_.lookFor},
                  {},
                  {shown_,
                   branch().isLive() ? std::nullopt : std::optional(frame()->record.iteration),
                   static_cast<PageId>(page_),
                   selection_,
                   markedRows_,
                   {},
                   comparisons_.sweep()}};
    saving.view.triesMade = triesMade_;
    saving.view.mapColour = mapColour_;
    if (frame()) {
        saving.onShow = {frame()->model, study() ? study()->atWork().frame->model : nullptr};
    }
    for (const auto& each : branches_) {
        saving.runs.push_back(each->access());
        saving.view.names << each->name();
    }
    for (const Comparisons::Entry& entry : comparisons_.runs()) {
        if (entry.tableKey == tableKey()) {
            saving.view.compared.insert(saving.view.compared.begin(), entry.summary);
        }
    }
    return saving;
}

std::size_t Workspace::tableKey() const {
    if (data_.key) {
        return *data_.key;
    }
    std::size_t key = qHash(import().cells->name);
    for (const Column& column : import().cells->columns) {
        key =
            qHashBits(column.numbers.data(), column.numbers.size() * sizeof(double), qHash(column.name, key));
        key = qHash(QByteArrayView(column.texts.joined()), key);
    }
    return data_.key.emplace(key);
}

bool Workspace::mayTrain(const Settings& settings) {
    try {
        requireMemory(settings, table());
        return true;
    } catch (const InputError& error) {
        emit failed(error.what());
        return false;
    }
}

Workspace::Extent Workspace::extent() const {
    Extent all;
    std::ranges::transform(branches_, std::back_inserter(all), &Branch::extent);
    const Sweep& sweep = comparisons_.sweep();
    all.push_back({0, std::ssize(sweep.points), sweep.points.empty() ? 0 : sweep.points.back().offered});
    return all;
}

bool Workspace::hasTrained() const {
    return std::ranges::any_of(extent(),
                               [](const Branch::Extent& each) { return each.iteration + each.stages > 0; });
}

void Workspace::adopt(Data data, std::vector<Run> runs, const SavedView& view) {
    abandonAll();
    data_ = std::move(data);
    for (Run& run : runs) {
        const Index place = std::ssize(branches_);
        branches_.push_back(std::make_unique<Branch>(std::move(run), view.names.value(place), pace_,
                                                     place == view.run ? view.iteration : std::nullopt));
    }
    if (branches_.empty()) {
        branches_.push_back(std::make_unique<Branch>(data_.import.table, data_.settings, pace_));
    }
    shown_ = view.run;
    triesMade_ = view.triesMade;
    selection_ = view.selection;
    markedRows_ = view.markedRows;
    mapColour_ = view.mapColour;
    emit startedOver();
    emit settingsChanged();
    announceAll();
    comparisons_.replaceSweep(view.sweep);
    for (const RunSummary& summary : view.compared) {
        comparisons_.add(summary, tableKey());
    }
    emit tableChanged();
}

void Workspace::abandonAll() {
    emit startingOver();
    while (!branches_.empty()) {
        abandon(0);
    }
    shown_ = triesMade_ = 0;
}

void Workspace::abandon(Index place) {
    // Joining the thread and freeing a large run take time that the window should not wait for.
    branches_[place]->stop();
    chores_.pool().start([abandoned = branches_[place].release()] {
        delete abandoned;
#ifdef __GLIBC__
        malloc_trim(0); // or each worker's arena would keep the memory of a whole history
#endif
    });
    branches_.erase(branches_.begin() + place);
}

void Workspace::startOver() {
    if (branch().settings().method != data_.settings.method ||
        branch().settings().units != data_.settings.units ||
        branch().settings().sources != data_.settings.sources) {
        selection_ = {.row = selection_.row, .column = selection_.column};
    }
    // The same settings repeat the same run, so its tries still belong to it.
    if (settingsAwaitRestart()) {
        abandonAll();
    } else {
        showBranch(0);
        emit startingOver();
        abandon(0);
    }
    branches_.insert(branches_.begin(), std::make_unique<Branch>(data_.import.table, data_.settings, pace_));
    emit startedOver();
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
    if (!mayTrain(state() == State::Finished ? settings() : branch().settings())) {
        return;
    }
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
    if (!mayTrain(branch().settings())) {
        return;
    }
    current().step();
    current().goLive();
    announceAll();
}

void Workspace::stop() {
    if (!frame() && branch().extent().iteration == 0) {
        startOver();
    } else if (state() != State::Ready) {
        current().stop();
    }
}

void Workspace::restart() {
    if (mayTrain(settings())) {
        startOver();
        train();
    }
}

void Workspace::separate() {
    if (branch().canSeparate() && mayTrain(branch().settings())) {
        data_.settings.separate = data_.settings.separate || shown_ == 0; // so that a restart repeats it
        current().separate();
        current().goLive();
        emit settingsChanged();
        announceAll();
    }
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
    selection.source = method().isAutoencoder ? selection.unit : selection.source;
    return selection;
}

void Workspace::followMethod(const QObject* owner, const std::function<void(const MethodSpec&)>& show) const {
    connect(this, &Workspace::settingsChanged, owner, [this, show] { show(method()); });
    show(method());
}

void Workspace::select(const Selection& selection) {
    const bool picksCode = method().isAutoencoder && selection.source && selection.source != selection_.unit;
    selection_ = picksCode ? selection.withUnit(selection.source) : selection;
    announceView();
}

void Workspace::pickUnit(Index unit) {
    if (selection_.unit == unit) {
        rewindToUnit();
    } else {
        select(selection().withUnit(unit));
    }
}

void Workspace::markRows(std::vector<Index> rows) {
    markedRows_ = std::move(rows);
    announceView();
}

void Workspace::leaveOutMarkedRows() {
    std::vector<Index> numbers = markedRows_;
    std::ranges::transform(numbers, numbers.begin(), [this](Index row) { return table().rowNumber(row); });
    withoutMarkedRows_ = std::make_unique<Importer>(import(), chores_.pool());
    withoutMarkedRows_->edit([&](ReadOptions& options) { addRowsTo(options.choices.dropRows, numbers); });
    connect(withoutMarkedRows_.get(), &Importer::changed, this, [this] {
        if (!withoutMarkedRows_->failure().isEmpty()) {
            emit failed(withoutMarkedRows_->failure());
        } else if (withoutMarkedRows_->result().cells ==
                   import().cells) { // unless another table has been opened since
            open(withoutMarkedRows_->result());
            train();
        }
    });
}

void Workspace::showPage(int page) {
    page_ = page;
    emit pageChanged();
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

std::optional<Estimate> Workspace::followedWeight() const {
    const UnitStudy* unit = study();
    if (!unit) {
        return std::nullopt;
    }
    // By its whole history, so that a replay follows one weight throughout.
    const auto off = branch().history().all().wentOff(unit->unit);
    const Snapshot& atWork =
        off ? *branch().archive().momentOf(*off, off->lastHealthy).model : *branch().newest()->model;
    const std::vector<Estimate> weights = atWork.wiring()[unit->unit].incoming;
    return unit->now.wiring
        .incoming[std::ranges::max_element(weights, {},
                                           [](Estimate weight) { return std::abs(weight.value); }) -
                  weights.begin()];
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
    if (!frame() || !mayTrain(branch().settings())) {
        return;
    }
    try {
        if (std::ssize(branches_) > mostTries) {
            throw InputError("There are " + fixedText(mostTries) +
                             " tries already. Discard one to make room.");
        }
        branches_.push_back(
            std::make_unique<Branch>(data_.import.table, branch(), edit, triesMade_ + 1, pace_));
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
    if (hasMoved ||
        ((news[shown_].hasFrame || news[shown_].review) && (branch().isLive() || frameBefore == nullptr))) {
        announceView();
    } else if (news[shown_].hasFrame || wasReplaying) {
        emit historyChanged();
    }
    for (const Branch::News& each : news) {
        if (each.review) {
            comparisons_.add(each.review->summary, tableKey());
        }
        if (!each.failure.isEmpty()) {
            emit failed(each.failure);
        }
    }
    if (state() != stateBefore || (frameBefore == nullptr && frame() != nullptr)) {
        emit stateChanged();
    }
}

} // namespace prunescope::ui
