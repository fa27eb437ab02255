#pragma once

#include "ui/file_commands.h"

class QBoxLayout;

namespace prunescope::ui {

/// Shows failures, news, slow chores and an autosave that can be recovered. The layout owns it.
class Banners : public QObject {
public:
    Banners(Workspace& workspace, FileCommands& files, QBoxLayout& layout);

private:
    void addBusy(QBoxLayout& layout);
    void addRecovery(QBoxLayout& layout);

    Workspace& workspace_;
    FileCommands& files_;
};

} // namespace prunescope::ui
