#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

namespace prunescope::ui {

/// Lays the panels out, and takes dropped files.
class MainWindow : public QWidget {
public:
    /// The workspace must outlive it.
    explicit MainWindow(Workspace& workspace);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeBanner(const char* role, void (Workspace::*news)(const QString&), const QString& lead);
    QLayout* makePlots();

    Workspace& workspace_;
};

} // namespace prunescope::ui
