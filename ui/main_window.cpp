#include "ui/main_window.h"

#include "ui/panels/control_bar.h"
#include "ui/panels/cost_panel.h"
#include "ui/panels/headline_panel.h"
#include "ui/panels/side_panel.h"
#include "ui/panels/source_density_panel.h"
#include "ui/panels/source_map_panel.h"
#include "ui/panels/source_traces_panel.h"
#include "ui/panels/unit_bars_panel.h"
#include "ui/panels/unit_history_panel.h"
#include "ui/widgets.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>
#include <QShortcut>

namespace prunescope::ui {
namespace {

constexpr int gap = 8;

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

PlotPanel* named(PlotPanel* panel, const char* name) {
    panel->setObjectName(name);
    return panel;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace) : workspace_(workspace) {
    applyScheme(QSettings().value("theme") == "dark" ? Scheme::Dark : Scheme::Light);
    setAcceptDrops(true);
    setMinimumSize(1180, 620);

    auto* controls = new ControlBar(workspace);
    auto* body = new QHBoxLayout;
    auto* results = new QVBoxLayout;
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addWidget(controls);
    whole->addLayout(body, 1);
    body->setContentsMargins(gap, gap, gap, gap);
    body->setSpacing(gap);
    body->addWidget(new SidePanel(workspace));
    body->addLayout(results, 1);
    results->addWidget(makeBanner("error", &Workspace::failed, {}));
    results->addWidget(makeBanner("notice", &Workspace::exported, "The results are in "));
    results->addWidget(new HeadlinePanel(workspace));
    results->addLayout(makePlots(), 1);
    controls->setFocus();

    connect(controls, &ControlBar::schemeChosen, this, [this](Scheme scheme) {
        QSettings().setValue("theme", scheme == Scheme::Dark ? "dark" : "light");
        applyScheme(scheme);
        for (PlotPanel* panel : findChildren<PlotPanel*>()) {
            panel->refresh();
        }
    });
    connect(new QShortcut(Qt::CTRL | Qt::Key_Q, this), &QShortcut::activated, this, &QWidget::close);
    connect(new QShortcut(Qt::Key_Escape, this), &QShortcut::activated, this,
            [this] { workspace_.select({}); });
    const auto showName = [this] { setWindowTitle(workspace_.table().name + " – prunescope"); };
    connect(&workspace, &Workspace::tableChanged, this, showName);
    showName();
}

QLayout* MainWindow::makePlots() {
    auto* units = new QHBoxLayout;
    units->addWidget(named(new UnitHistoryPanel(workspace_), "unitHistory"), 70);
    units->addWidget(named(new UnitBarsPanel(workspace_), "unitBars"), 30);
    units->addWidget(named(new SourceDensityPanel(workspace_), "sourceDensity"), 40);
    auto* rest = new QHBoxLayout;
    rest->addWidget(named(new CostPanel(workspace_), "cost"), 31);
    rest->addWidget(named(new SourceMapPanel(workspace_), "sourceMap"), 39);
    rest->addWidget(named(new SourceTracesPanel(workspace_), "sourceTraces"), 30);
    auto* plots = new QVBoxLayout;
    plots->addLayout(units, 1);
    plots->addLayout(rest, 1);
    return plots;
}

// Not a dialog: the run behind it goes on, and stays in view.
QWidget* MainWindow::makeBanner(const char* role, void (Workspace::*news)(const QString&),
                                const QString& lead) {
    auto* banner = withRole(new QFrame(this), role);
    QLabel* message = makeParagraph({}, "");
    message->setObjectName(role);
    message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = makeButton("Dismiss", "dismiss", "Hide this message");
    auto* row = new QHBoxLayout(banner);
    row->addWidget(message, 1);
    row->addWidget(dismiss, 0, Qt::AlignTop);
    banner->hide();

    connect(dismiss, &QPushButton::clicked, banner, &QWidget::hide);
    connect(&workspace_, &Workspace::settingsChanged, banner, &QWidget::hide);
    connect(&workspace_, news, banner, [banner, message, lead](const QString& text) {
        message->setText(lead + text);
        banner->show();
    });
    return banner;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty()) {
        // Never the proposed action: after a move, the file manager would delete the user's file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event) {
    workspace_.openFile(droppedFile(*event));
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace prunescope::ui
