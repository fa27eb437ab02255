#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

namespace prunescope::ui {

/// How the table was read, with a tick for each column to train on. It deletes itself when closed.
class ColumnsDialog : public QDialog {
public:
    ColumnsDialog(Workspace& workspace, QWidget* parent);
};

} // namespace prunescope::ui
