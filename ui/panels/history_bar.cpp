#include "ui/panels/history_bar.h"

#include "core/base/text.h"
#include "ui/base/widgets.h"
#include "ui/panels/timeline.h"

#include <QMenu>

namespace prunescope::ui {

HistoryBar::HistoryBar(Workspace& workspace)
    : workspace_(workspace),
      replay_(makeButton({}, "replay", "Play the run again from the moment on show, at the chosen pace",
                         "small")),
      position_(named(makeLabel({}), "position")),
      live_(makeButton("Live", "live", "Return to the newest iteration", "link")),
      add_(
          makeButton("Add units ▾", "addUnits",
                     "Add hidden units at the moment on show, and train on as a try. The run itself is kept.",
                     "small")) {
    withRole(this, "card");
    asControl(withHelp(this, "inspecting.md#the-timeline"), "timeline");
    asControl(add_, "tries");
    followAppearance(this, [this] {
        replay_->setFixedWidth(zoomed(86));
        position_->setFixedWidth(zoomed(116));
    });
    position_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 1, 6, 1);
    row->addWidget(replay_);
    row->addWidget(new Timeline(workspace), 1);
    row->addWidget(live_);
    row->addWidget(position_);
    row->addWidget(add_);
    offerUnits();

    connect(replay_, &QPushButton::clicked, this,
            [&workspace] { workspace.setReplaying(!workspace.branch().isReplaying()); });
    connect(live_, &QPushButton::clicked, &workspace, &Workspace::goLive);
    connect(&workspace, &Workspace::historyChanged, this, &HistoryBar::refresh);
    refresh();
}

void HistoryBar::offerUnits() {
    auto* menu = new QMenu(add_);
    add_->setMenu(menu);
    const auto offer = [&](const QString& text, Edit::Kind kind, Index count) {
        return menu->addAction(text, this, [this, kind, count] {
            workspace_.tryEdit({kind, workspace_.selection().unit.value_or(0), count});
        });
    };
    for (const Index count : {1, 5, 10}) {
        offer(countText(count, "random unit"), Edit::Kind::AddFresh, count);
    }
    menu->addSection("To see why units go");
    QAction* copy = offer("A copy of the picked unit", Edit::Kind::AddCopy, 1);
    offer("A saturated unit", Edit::Kind::AddSaturated, 1);
    offer("An idle unit", Edit::Kind::AddIdle, 1);
    connect(menu, &QMenu::aboutToShow, this, [this, copy] {
        const UnitStudy* picked = workspace_.study();
        copy->setEnabled(picked && !picked->loss);
    });
}

void HistoryBar::refresh() {
    const Branch& branch = workspace_.branch();
    const bool hasBegun = branch.newest() != nullptr && branch.newest()->record.iteration > 0;
    replay_->setText(branch.isReplaying() ? "▮▮ Hold" : "▶ Replay");
    replay_->setEnabled(hasBegun);
    position_->setText("Iteration " + fixedText(branch.frame() ? branch.frame()->record.iteration : 0));
    setEnabledInPlace(live_, !branch.isLive());
    add_->setEnabled(hasBegun);
}

} // namespace prunescope::ui
