#pragma once

#include "ui/workspace/workspace.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace prunescope::ui {

/// Switches between the original run and its tries, and says what came of the one on show. It is hidden until
/// there is a try.
class TryBar : public QFrame {
public:
    explicit TryBar(Workspace& workspace);

private:
    void refresh();

    Workspace& workspace_;
    QComboBox* branches_;
    QLabel* report_;
    QPushButton* discard_;
    QStringList names_; ///< in `branches_`
};

} // namespace prunescope::ui
