#pragma once

#include "ui/charts/network_diagram.h"
#include "ui/workspace/workspace.h"

#include <QFrame>

class QLabel;

namespace prunescope::ui {

/// The sources, the units and the columns, with the weights between them.
class NetworkPanel : public QFrame {
public:
    explicit NetworkPanel(Workspace& workspace);

private:
    void showEvent(QShowEvent* event) override;
    void refresh();
    Network networkOf(const Frame& frame) const;
    void pick(std::optional<NetworkDiagram::Spot> spot);

    Workspace& workspace_;
    QLabel* legend_;
    NetworkDiagram* diagram_;
};

} // namespace prunescope::ui
