#pragma once

#include "core/analyse/meaning.h"
#include "ui/analysis/page.h"

class QComboBox;
class QSlider;

namespace prunescope::ui {

class ListView;

/// What each source stands for, how the columns respond to it and, for made-up data, how near it is to the
/// truth.
class SourcesPage : public Page {
public:
    explicit SourcesPage(Workspace& workspace);

private:
    void refresh() override;
    void addMeanings(QBoxLayout& layout);
    void offerTruths();
    void addResponse(QBoxLayout& layout);
    Figure responseFigure(PagePlot& panel, const Frame& frame);
    Figure truthFigure(PagePlot& panel, const Frame& frame) const;
    QStringList responseRow(int rank);

    const Meaning& meaning(const Frame& frame);
    const Response& response(const Frame& frame);
    /// The picked one if it is in use, or else the first that is, or else the first.
    const SourceEstimate& shownSource(const Frame& frame) const;

    PerFrame<Meaning> meaning_;
    PerFrame<Response> response_;
    ListView* meanings_ = nullptr;
    QLabel* unexplained_ = nullptr;
    QLabel* rotation_ = nullptr;
    QPushButton* separate_ = nullptr;
    QSlider* along_ = nullptr;
    ListView* responses_ = nullptr;
    QComboBox* trueSource_ = nullptr;
    PagePlot* truth_ = nullptr;
};

} // namespace prunescope::ui
