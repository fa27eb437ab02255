#pragma once

#include "ui/workspace/workspace.h"

#include <QFrame>

namespace prunescope::ui {

/// What can be done with the rows that are marked on the map. It is hidden without any.
class RowsBar : public QFrame {
public:
    explicit RowsBar(Workspace& workspace);
};

} // namespace prunescope::ui
