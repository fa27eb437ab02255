#pragma once

#include "ui/theme.h"
#include "ui/workspace/workspace.h"

#include <QFrame>

class QButtonGroup;
class QHBoxLayout;
class QPushButton;

namespace prunescope::ui {

/// The row of buttons along the top.
class ControlBar : public QFrame {
    Q_OBJECT

public:
    explicit ControlBar(Workspace& workspace);

signals:
    void schemeChosen(prunescope::ui::Scheme scheme);

private:
    QPushButton* addButton(const QString& text, const char* name, const QString& help,
                           const QKeySequence& key, const std::function<void()>& action);
    QMenu* addMenu(const QString& text, const char* name, const QString& help);
    void addPaces();
    void chooseFile();
    void offerRecentFiles(QMenu& menu);
    void paste();
    void chooseExportFolder();
    void refresh();

    Workspace& workspace_;
    QHBoxLayout* row_;
    QButtonGroup* paces_ = nullptr;
    QPushButton* train_ = nullptr;
    QPushButton* step_ = nullptr;
    QPushButton* stop_ = nullptr;
    QPushButton* restart_ = nullptr;
    QPushButton* export_ = nullptr;
};

} // namespace prunescope::ui
