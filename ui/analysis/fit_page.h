#pragma once

#include "core/analyse/fit.h"
#include "ui/analysis/page.h"

class QComboBox;

namespace prunescope::ui {

class ListView;

/// How well the model reproduces each column and row, beside PCA, and how well it predicts cells that it has
/// not seen.
class FitPage : public Page {
public:
    explicit FitPage(Workspace& workspace);

private:
    void refresh() override;
    void addColumns(QBoxLayout& layout);
    void addWorstRows(QBoxLayout& layout);
    void addSurface(QBoxLayout& layout);
    Figure columnFigure(PagePlot& panel, const Frame& frame);
    Figure surfaceFigure(PagePlot& panel, const Frame& frame) const;
    QString scoreText() const;
    void offerColumns();
    const Fit& fit();

    PerFrame<Fit> fit_;
    ListView* columns_ = nullptr;
    QLabel* overall_ = nullptr;
    QLabel* score_ = nullptr;
    QPushButton* holdOut_ = nullptr;
    QLabel* worstNote_ = nullptr;
    ListView* worstRows_ = nullptr;
    QComboBox* across_ = nullptr;
    QComboBox* up_ = nullptr;
    Points dots_; ///< the model's, in the column plot
    std::vector<Index> dotRows_;
};

} // namespace prunescope::ui
