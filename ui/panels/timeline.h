#pragma once

#include "ui/workspace/workspace.h"

#include <QAbstractSlider>

namespace prunescope::ui {

/// A slider over the run's iterations, with a mark above it for each unit going off or coming on, and one
/// below it for each source.
class Timeline : public QAbstractSlider {
    Q_OBJECT

public:
    explicit Timeline(Workspace& workspace);

    /// On the track, by its square root: units go off early, and the rest of a run is a long tail.
    QPointF placeOf(int iteration) const;

private:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void follow();
    void dragTo(double x);
    QPointF markOf(const Event& event) const;
    std::optional<Event> eventAt(QPointF pixel) const;

    Workspace& workspace_;
    std::optional<QPointF> pressedMark_;
};

} // namespace prunescope::ui
