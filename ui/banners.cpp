#include "ui/banners.h"

#include "core/base/text.h"
#include "ui/base/banner.h"
#include "ui/base/widgets.h"

#include <QDateTime>
#include <QProgressBar>

namespace prunescope::ui {

Banners::Banners(Workspace& workspace, FileCommands& files, QBoxLayout& layout)
    : QObject(&layout), workspace_(workspace), files_(files) {
    auto* error = new Banner("error", "error");
    auto* notice = new Banner("notice", "notice");
    for (Banner* banner : {error, notice}) {
        banner->offer("Dismiss", "dismiss", "Hide this message");
        connect(&workspace_, &Workspace::settingsChanged, banner, &QWidget::hide);
        connect(&workspace_, &Workspace::tryBegan, banner, &QWidget::hide);
        connect(&workspace_, &Workspace::noticed, banner, &QWidget::hide);
        layout.addWidget(banner);
    }
    connect(&workspace_, &Workspace::failed, error,
            [error](const QString& text) { error->say(withoutFlags(text)); });
    connect(&workspace_, &Workspace::noticed, notice, &Banner::say);
    auto* fading = new QTimer(this);
    fading->setSingleShot(true);
    connect(&workspace_, &Workspace::noticed, fading, [fading] { fading->start(8000); });
    connect(fading, &QTimer::timeout, notice, &QWidget::hide);
    addBusy(layout);
    addRecovery(layout);
}

void Banners::addBusy(QBoxLayout& layout) {
    auto* busy = new Banner("busy", "notice");
    auto* bar = named(new QProgressBar, "choreProgress");
    bar->setAccessibleName("Share done");
    bar->setFixedWidth(200);
    busy->add(bar);
    const auto showShare = [this, bar] {
        const double share = workspace_.chores().share();
        bar->setMaximum(share > 0 ? 100 : 0); // with no range it only shows that it is busy
        bar->setValue(static_cast<int>(100 * share));
    };
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, bar, showShare);
    busy->offer("Cancel", "cancelChore", "Files stay as they were before it began",
                [this] { workspace_.chores().cancel(); });
    connect(&workspace_.chores(), &Chores::changed, busy, [this, busy, poll] {
        const bool isIdle = workspace_.chores().doing().isEmpty();
        isIdle ? poll->stop() : poll->start(100);
        // After a moment, so that a quick chore does not flash it.
        QTimer::singleShot(isIdle ? 0 : 400, busy, [this, busy] { busy->say(workspace_.chores().doing()); });
    });
    layout.addWidget(busy);
}

void Banners::addRecovery(QBoxLayout& layout) {
    auto* banner = new Banner("recovery", "notice");
    layout.addWidget(banner);
    const Autosave::Runs orphans = files_.autosave().orphans();
    if (orphans.empty()) {
        return;
    }
    QStringList tables;
    std::ranges::transform(orphans, std::back_inserter(tables),
                           [](const auto& run) { return run->label().table; });
    tables.removeDuplicates();
    const QString time = orphans.front()->label().time.toString("d MMMM, HH:mm");
    const bool isOne = orphans.size() == 1;
    banner->offer("Recover", "recover", "Open it in place of this run",
                  [this, orphans] { files_.autosave().recover(orphans); });
    banner->offer(isOne ? "Discard" : "Discard all", "discardAutosave", "Delete for good", [orphans] {
        std::ranges::for_each(orphans, [](const auto& run) { QFile::remove(run->path()); });
    });
    banner->say("prunescope was not closed last time. It has " +
                (isOne ? "an autosave of your run on " + quotedList(tables) + ", from " + time + '.'
                       : "autosaves of " + countText(std::ssize(orphans), "run") + " on " +
                             quotedList(tables) + ". Recover opens the newest, from " + time +
                             ", and puts the others under the arrow beside “Open…”."));
}

} // namespace prunescope::ui
