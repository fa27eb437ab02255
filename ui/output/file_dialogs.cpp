#include "ui/output/file_dialogs.h"

#include "core/base/text.h"
#include "ui/base/widgets.h"
#include "ui/workspace/recent_files.h"

#include <QFileDialog>
#include <QMessageBox>

namespace prunescope::ui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title, const QString& filter, const PathUse& use) {
    auto* dialog = new QFileDialog(
        parent, title, QSettings().value("folder", QFileInfo(recentFiles().value(0)).path()).toString(),
        filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    // Queued, so that the dialog has gone before another comes.
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent,
        [use](const QString& path) {
            QSettings().setValue("folder", QFileInfo(path).absolutePath());
            use(path);
        },
        Qt::QueuedConnection);
    return dialog;
}

/// "Tables (*.[cC][sS][vV] …)", since GTK's dialog minds the letter case.
QString filterFor(const QString& kinds, const QString& suffixes) {
    QString patterns = "*.";
    for (const QChar letter : suffixes) {
        patterns += letter == ' ' ? " *." : '[' + QString(letter) + letter.toUpper() + ']';
    }
    return kinds + " (" + patterns + ')';
}

} // namespace

void askForFile(QWidget* parent, const QString& title, const QString& kinds, const QString& suffixes,
                const PathUse& use) {
    QFileDialog* dialog = makeDialog(parent, title, filterFor(kinds, suffixes) + ";;All files (*)", use);
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const PathUse& use) {
    const QString suffix = QFileInfo(name).suffix();
    // A dialog confirms the name as it was typed. Qt's own default suffix comes after GTK's has done so.
    const auto complete = [=](const QString& typed) {
        const QString path = typed.endsWith('.' + suffix, Qt::CaseInsensitive) ? typed : typed + '.' + suffix;
        if (path == typed || !QFileInfo::exists(path)) {
            use(path);
            return;
        }
        askToReplace(
            parent, quotedText(QFileInfo(path).fileName()) + " exists already.", [=] { use(path); },
            [=] { askWhereToSave(parent, title, name, use); });
    };
    QFileDialog* dialog = makeDialog(parent, title, "*." + suffix, complete);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->selectFile(name);
    dialog->open();
}

void askToReplace(QWidget* parent, const QString& why, const std::function<void()>& replace,
                  const std::function<void()>& rename) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "prunescope", why, QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setInformativeText("Replacing it loses what it holds now.");
    box->setAttribute(Qt::WA_DeleteOnClose);
    const QPushButton* replacing =
        named(box->addButton("Replace", QMessageBox::DestructiveRole), "replaceFile");
    QPushButton* renaming =
        named(box->addButton("Choose another name…", QMessageBox::AcceptRole), "renameFile");
    box->setDefaultButton(renaming);
    QObject::connect(replacing, &QPushButton::clicked, parent, replace, Qt::QueuedConnection);
    QObject::connect(renaming, &QPushButton::clicked, parent, rename, Qt::QueuedConnection);
    box->open();
}

void askForNewFolder(QWidget* parent, const QString& name, const PathUse& use) {
    QFileDialog* dialog = makeDialog(parent, "Name a new folder for the results", {}, use);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite); // nothing is ever overwritten
    dialog->selectFile(name);
    dialog->open();
}

} // namespace prunescope::ui
