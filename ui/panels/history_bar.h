#pragma once

#include "ui/workspace/workspace.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace prunescope::ui {

/// The timeline, with the buttons that replay it, return to its end and add units at the moment on show.
class HistoryBar : public QFrame {
public:
    explicit HistoryBar(Workspace& workspace);

private:
    void offerUnits();
    void refresh();

    Workspace& workspace_;
    QPushButton* replay_;
    QLabel* position_;
    QPushButton* live_;
    QPushButton* add_;
};

} // namespace prunescope::ui
