#include "ui/banners.h"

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
    if (const QFileInfoList orphans = files_.autosave().orphans(); !orphans.empty()) {
        const QString path = orphans.front().filePath();
        banner->offer("Recover", "recover", "Open it in place of this run", [this, path] {
            files_.keeper().open(path, true, [this, path] { files_.autosave().adopt(path); });
        });
        banner->offer("Discard", "discardAutosave", "Delete it for good", [path] { QFile::remove(path); });
        banner->say("prunescope was not closed last time. It has an autosave of your run from " +
                    orphans.front().lastModified().toString("d MMMM, HH:mm") + '.');
    }
}

} // namespace prunescope::ui
