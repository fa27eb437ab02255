#pragma once

#include "ui/base/exportable.h"
#include "ui/charts/figure.h"
#include "ui/workspace/workspace.h"

class QHBoxLayout;
class QLabel;
class QPushButton;
class QVBoxLayout;

namespace prunescope::ui {

class Plot;

/// A card with a title, a line of explanation and a plot that follows the workspace.
class PlotPanel : public Exportable {
    Q_OBJECT

public:
    QString title() const override;
    Sheet sheet(QSize room) override;
    Table numbers() override;
    void refresh() override;
    Plot& plot() const { return *plot_; }

protected:
    /// What the pointer is on.
    struct Hit {
        QString text;
        std::optional<Selection> selection{}; ///< after a click on it
        std::optional<Index> unit{};          ///< that a click on it picks instead
    };

    /// How near the pointer must come to a mark, in pixels.
    static constexpr double reach = 12;

    /// `symbols` is the tooltip, which says the same in the model's notation.
    PlotPanel(Workspace& workspace, const QString& title, const QString& explanation, const QString& symbols);

    virtual Figure makeFigure(const Frame& frame) = 0;
    virtual std::optional<Hit> hitAt(const Frame& frame, QPointF value) const = 0;
    /// The selection after the up (−1) or down (1) key.
    virtual Selection stepped(const Frame& frame, int direction) const;

    Selection steppedSource(const Frame& frame, int direction) const;
    void showEvent(QShowEvent* event) override;
    bool event(QEvent* event) override;

    Workspace& workspace() const { return workspace_; }
    void retitle(const QString& title);
    void explain(const QString& explanation);
    /// The same in HTML, for a panel that has no room for a line of legend.
    void explainWithLegend(const QString& html);
    void setSymbols(const QString& symbols);
    /// HTML, below the plot.
    void showLegend(const QString& legend);
    QHBoxLayout& header() const { return *header_; }
    void addAbovePlot(QLayout* controls);

    /// Whether the figure is being made for its numbers, so that nothing should be thinned.
    bool isUnabridged() const { return isUnabridged_; }
    bool isForAPage() const { return isForAPage_; }
    /// HTML that a page needs below the plot, where the window has the pointer and the other plots.
    virtual QString key() const { return {}; }
    /// Larger in a large plot.
    double dotSize() const;
    /// How many buckets a line is thinned to.
    Index lineBuckets() const;
    /// From 0 to a round number past the frame's iteration.
    static Axis iterationAxis(const Frame& frame);
    /// The iteration nearest to a place on that axis.
    const Record& recordNear(double iteration) const;

private:
    bool isInView(QPointF value) const;
    std::optional<Hit> hitInView(QPointF value) const;

    Workspace& workspace_;
    Plot* plot_;
    QLabel* title_;
    QLabel* explanation_;
    QLabel* legend_;
    QPushButton* resetZoom_;
    QHBoxLayout* header_;
    QVBoxLayout* column_;
    bool isUnabridged_ = false;
    bool isForAPage_ = false;
};

/// A row's number, its first few labels, and its first few values.
QString rowText(const Table& table, Index row);

/// Whole decades that hold the range.
Axis logAxis(const QString& title, Range range);

/// The next of `count` things in a ring, or an end of it when nothing is picked.
Index neighbour(std::optional<Index> current, int direction, Index count);

} // namespace prunescope::ui
