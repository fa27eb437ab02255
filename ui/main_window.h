#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

class QStackedLayout;

namespace prunescope::ui {

class Inspector;

/// Lays the panels out, and takes dropped files.
class MainWindow : public QWidget {
public:
    /// The workspace must outlive it.
    explicit MainWindow(Workspace& workspace);

    /// In the import preview.
    void openFile(const QString& path);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeBanner(const char* role, void (Workspace::*news)(const QString&), const QString& lead);
    QLayout* makeResults(QStackedLayout* pages);

    Workspace& workspace_;
    Inspector* inspector_ = nullptr;
};

} // namespace prunescope::ui
