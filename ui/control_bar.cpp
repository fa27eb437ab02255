#include "ui/control_bar.h"

#include "ui/base/widgets.h"

#include <QMenu>
#include <QShortcut>

namespace prunescope::ui {

namespace {

using State = Workspace::State;

} // namespace

ControlBar::ControlBar(Workspace& workspace, FileCommands& files)
    : workspace_(workspace), row_(new QHBoxLayout(this)) {
    withRole(this, "bar");
    row_->setContentsMargins(10, 8, 10, 8);
    row_->setSpacing(6);
    addButton("Open…", "open", "Open a table or a saved run, or drop one on the window", QKeySequence::Open,
              [&files] { files.chooseFile(); });
    files.serveOpenMenu(*addMenu({}, "recent", "Paste cells, or open a recent file"));
    connect(new QShortcut(QKeySequence::Paste, this), &QShortcut::activated, &files, &FileCommands::paste);
    examples_ = addMenu("Examples", "examples", "Tables that come with the program, and ones that you make");
    row_->addSpacing(6);

    train_ = addButton({}, "train", "Train, or pause", Qt::Key_F5, [this] { workspace_.toggleTraining(); });
    withRole(train_, "primary");
    followAppearance(this, [this] { train_->setFixedWidth(zoomed(116)); });
    setFocusProxy(train_);
    step_ = addButton("Step", "step", "Train for one iteration", Qt::Key_F6, [this] { workspace_.step(); });
    stop_ = addButton("Stop", "stop", "End the run here and keep its result", Qt::SHIFT | Qt::Key_F5,
                      [this] { workspace_.stop(); });
    restart_ = addButton("Restart", "restart", "Train again from the start, with the same seed",
                         Qt::CTRL | Qt::Key_R, [this] { workspace_.restart(); });
    row_->addSpacing(6);
    addPaces();
    row_->addStretch(1);

    save_ = addButton("Save", "save", "Save the run with its data, history and tries", QKeySequence::Save,
                      [&files] { files.save(); });
    files.serveExportMenu(
        *addMenu("Export", "export", "Results, a report, a plot, or the run applied to new rows"));
    connect(new QShortcut(Qt::CTRL | Qt::Key_E, this), &QShortcut::activated, &files,
            &FileCommands::exportResults);
    view_ = addMenu("View", "view", "Presenter mode, one plot enlarged, and the theme");
    learn_ = addMenu("Learn", "learn", "Lessons, and the manual");
    for (const char* name : {"save", "export", "view", "learn"}) {
        withRole(findChild<QPushButton*>(name), "flat");
    }
    for (const char* name : {"open", "recent", "examples", "save", "export"}) {
        asControl(findChild<QPushButton*>(name), "files");
    }
    for (QPushButton* button : {train_, step_, stop_, restart_}) {
        asControl(button, button->objectName());
    }
    connect(&workspace, &Workspace::stateChanged, this, &ControlBar::refresh);
    refresh();
}

QPushButton* ControlBar::addButton(const QString& text, const char* name, const QString& help,
                                   const QKeySequence& key, const std::function<void()>& action) {
    QPushButton* button = makeButton(text, name, help + " (" + key.toString(QKeySequence::NativeText) + ')');
    connect(button, &QPushButton::clicked, this, action);
    // Not the button's own shortcut, which a change of text would clear.
    connect(new QShortcut(key, this), &QShortcut::activated, button, &QPushButton::click);
    row_->addWidget(button);
    return button;
}

QMenu* ControlBar::addMenu(const QString& text, const char* name, const QString& help) {
    QPushButton* button = makeButton((text + " ▾").trimmed(), name, help);
    button->setAccessibleName(text.isEmpty() ? help : text);
    if (text.isEmpty()) {
        withRole(button, "narrow");
    }
    button->setMenu(new QMenu(button));
    row_->addWidget(button);
    return button->menu();
}

void ControlBar::addPaces() {
    auto* group = new QHBoxLayout;
    group->setSpacing(2);
    group->addWidget(makeLabel("Pace ", "quiet"));
    paces_ = addTabs(
        *group, // in the order of Pace
        {{"Slow", "paceSlow", "Slow enough to explain as it goes"},
         {"Watch", "paceWatch", "Slows down while units are going off. Pace never changes the result."},
         {"Full speed", "paceFull", "As fast as the computer can"}},
        "");
    row_->addWidget(asControl(holding(group), "pace"));
    connect(paces_, &QButtonGroup::idClicked, this,
            [this](int pace) { workspace_.setPace(static_cast<Pace>(pace)); });
}

void ControlBar::refresh() {
    constexpr std::array trainTexts{"▶ Train", "▮▮ Pause", "▶ Continue",
                                    "Train again"}; // in the order of State
    const State state = workspace_.state();
    train_->setText(trainTexts.at(static_cast<std::size_t>(state)));
    const bool isEndedTry = state == State::Finished && workspace_.shownBranch() > 0;
    setEnabledInPlace(train_, !isEndedTry);
    train_->setToolTip(isEndedTry ? "This try has ended. Restart trains the original run again."
                                  : "Train, or pause (F5)");
    step_->setEnabled(state != State::Finished);
    stop_->setEnabled(state == State::Training || state == State::Paused);
    save_->setEnabled(workspace_.frame() != nullptr);
    restart_->setEnabled(state != State::Ready);
    paces_->button(static_cast<int>(workspace_.pace()))->setChecked(true);
}

} // namespace prunescope::ui
