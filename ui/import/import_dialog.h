#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QProgressBar;
class QTableView;

namespace prunescope::ui {

/// Shows how a table is understood, and lets every guess be changed. The workspace gets the table only when
/// the user accepts it.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens one over the window that holds `parent`, in place of any other. It deletes itself when closed.
    static void show(Workspace& workspace, Import start, QWidget* parent);

    const Importer& importer() const { return importer_; }

private:
    ImportDialog(Workspace& workspace, Import start, QWidget* parent);
    QWidget* makeColumnsView();
    QWidget* makeCellsView();
    void dropSelectedRows();
    void refresh();

    Importer importer_;
    QLabel* failure_;
    QLabel* size_;
    QProgressBar* progress_;
    QPushButton* open_ = nullptr;
    QTableView* cells_;
    QLineEdit* dropRows_;
};

} // namespace prunescope::ui
