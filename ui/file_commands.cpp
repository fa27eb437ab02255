#include "ui/file_commands.h"

#include "core/base/text.h"
#include "core/table/csv_writer.h"
#include "ui/base/widgets.h"
#include "ui/import/import_dialog.h"
#include "ui/output/applied_dialog.h"
#include "ui/output/figure_dialog.h"
#include "ui/output/file_dialogs.h"
#include "ui/output/report.h"
#include "ui/workspace/recent_files.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>

namespace prunescope::ui {

FileCommands::FileCommands(Workspace& workspace, QWidget& window)
    : workspace_(workspace), window_(window), keeper_(workspace), autosave_(workspace, keeper_) {
    connect(&keeper_, &Keeper::applied, this, [this](const std::shared_ptr<const Application>& application) {
        (new AppliedDialog(application, keeper_, &window_))->open();
    });
}

void FileCommands::open(const QString& path) {
    if (path.endsWith(".lesson", Qt::CaseInsensitive)) {
        emit lessonChosen(path);
    } else if (isRunFile(path)) {
        keeper_.open(path);
    } else {
        ImportDialog::show(workspace_, {path}, &window_);
    }
}

void FileCommands::chooseFile() {
    askForFile(&window_, "Open a table or a saved run", "Tables, runs and lessons",
               tableSuffixes + QString(" prunescope lesson"), [this](const QString& path) { open(path); });
}

void FileCommands::paste() {
    const QMimeData* copied = QGuiApplication::clipboard()->mimeData();
    if (copied == nullptr) {
        return;
    }
    if (const QString path = copied->urls().value(0).toLocalFile(); !path.isEmpty()) {
        open(path);
    } else if (copied->hasText()) {
        ImportDialog::show(workspace_, {.source = Source::ofBytes(copied->text().toUtf8(), "Pasted cells")},
                           &window_);
    }
}

void FileCommands::save(const std::function<void()>& then) {
    const auto replace = [this, then, path = keeper_.path()] { keeper_.save(path, then); };
    if (keeper_.path().isEmpty()) {
        saveAs(then);
    } else if (keeper_.hasFileChanged()) {
        askToReplace(&window_,
                     quotedText(QFileInfo(keeper_.path()).fileName()) +
                         " has been changed since this window opened or saved it.",
                     replace, [this, then] { saveAs(then); });
    } else {
        replace();
    }
}

void FileCommands::saveAs(const std::function<void()>& then) {
    askWhereToSave(&window_, "Save the run", keeper_.suggestedName() + '.' + runFileSuffix,
                   [this, then](const QString& path) { keeper_.save(path, then); });
}

void FileCommands::exportResults() {
    if (workspace_.branch().isAtRest()) {
        askForNewFolder(&window_, keeper_.suggestedName() + " results",
                        [this](const QString& folder) { keeper_.exportTo(folder); });
    }
}

void FileCommands::exportMarkedRows() {
    askWhereToSave(&window_, "Export the marked rows", "rows.csv",
                   [this](const QString& path) { keeper_.exportMarkedRows(path); });
}

void FileCommands::writeReport(const QString& path) {
    if (workspace_.frame() != nullptr && keeper_.mayWrite(path)) {
        const Report report(workspace_, window_, keeper_.suggestedName() + '.' + runFileSuffix);
        keeper_.write(path, [report, path](const Progress&) { writeWhole(report.html(), path); });
    }
}

void FileCommands::saveFigure(Exportable& view) {
    if (workspace_.frame()) {
        (new FigureDialog(view, workspace_, keeper_))->open();
    }
}

void FileCommands::serveOpenMenu(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] { fillOpenMenu(menu); });
}

void FileCommands::serveExportMenu(QMenu& menu) {
    connect(&menu, &QMenu::aboutToShow, this, [this, &menu] { fillExportMenu(menu); });
}

void FileCommands::fillOpenMenu(QMenu& menu) {
    delete menu.findChild<QMenu*>();
    menu.clear();
    menu.addAction("Paste cells\tCtrl+V", this, &FileCommands::paste)
        ->setEnabled(!QGuiApplication::clipboard()->text().isEmpty());
    if (!autosave_.earlier().empty()) {
        QMenu* earlier = menu.addMenu("Earlier unsaved runs");
        for (const auto& run : autosave_.earlier()) {
            const auto& [table, answer, time, isExample] = run->label();
            earlier->addAction(asMenuText(table.left(60)) + (answer.isEmpty() ? "" : " · " + answer) +
                                   time.toString("\tHH:mm"),
                               this, [this, run] { autosave_.reopen(run); });
        }
    }
    menu.addSeparator();
    for (const QString& path : recentFiles()) {
        menu.addAction(asMenuText(menu.fontMetrics().elidedText(path, Qt::ElideLeft, 420)), this,
                       [this, path] { open(path); });
    }
}

void FileCommands::fillExportMenu(QMenu& menu) {
    menu.clear();
    const bool hasFrame = workspace_.frame() != nullptr;
    menu.addAction("Results, as CSV and JSON…\tCtrl+E", this, &FileCommands::exportResults)
        ->setEnabled(workspace_.branch().isAtRest());
    menu.addAction("Report, as one web page…", this,
                   [this] {
                       askWhereToSave(&window_, "Save the report", keeper_.suggestedName() + ".html",
                                      [this](const QString& path) { writeReport(path); });
                   })
        ->setEnabled(hasFrame);
    menu.addAction("The run, under another name…", this, [this] { saveAs({}); })->setEnabled(hasFrame);
    menu.addAction("Apply the run to new rows…", this,
                   [this] {
                       askForFile(&window_, "Choose a table with the same columns", "Tables", tableSuffixes,
                                  [this](const QString& path) { keeper_.apply(path); });
                   })
        ->setEnabled(workspace_.hasTrained());
    menu.addSeparator();
    for (Exportable* view : window_.findChildren<Exportable*>()) {
        if (view->isVisible()) {
            menu.addAction("Plot: " + asMenuText(view->title().left(60)) + "…", this,
                           [this, view] { saveFigure(*view); })
                ->setEnabled(hasFrame);
        }
    }
}

bool FileCommands::mayClose() {
    QStringList others; // the table of each earlier run on the user's own data
    for (const auto& run : autosave_.earlier()) {
        if (!run->label().isExample) {
            others << run->label().table;
        }
    }
    if (isClosing_ || (!keeper_.hasUnsavedWork() && others.empty())) {
        return true;
    }
    if (window_.findChild<QMessageBox*>() != nullptr) {
        return false;
    }
    auto* box = new QMessageBox(QMessageBox::NoIcon, "prunescope", "Save this run before closing?",
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &window_);
    box->setInformativeText("It will open again as it is, with its data, history and tries.");
    box->setDefaultButton(QMessageBox::Save);
    if (!keeper_.hasUnsavedWork()) {
        box->setText("Close, and lose " +
                     (others.size() == 1 ? "an earlier run" : countText(others.size(), "earlier run")) + '?');
        box->setStandardButtons(QMessageBox::Discard | QMessageBox::Cancel);
    }
    if (!others.empty()) {
        others.removeDuplicates();
        others.sort();
        box->setInformativeText("<p>Closing loses earlier unsaved work on " +
                                quotedList(others).toHtmlEscaped() +
                                ". To save that, cancel, and open it from the arrow beside “Open…”.</p>");
        box->setDefaultButton(
            QMessageBox::Cancel); // once the buttons are final, so that Enter never discards
    }
    box->setAttribute(Qt::WA_DeleteOnClose);
    const auto close = [this] {
        isClosing_ = true;
        window_.close();
    };
    connect(
        box, &QMessageBox::finished, this,
        [this, close](int answer) {
            if (answer == QMessageBox::Save) {
                save(close);
            } else if (answer == QMessageBox::Discard) {
                close();
            }
        },
        Qt::QueuedConnection);
    box->open();
    return false;
}

} // namespace prunescope::ui
