#include "ui/panels/headline_panel.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "ui/base/widgets.h"

#include <QGridLayout>

namespace prunescope::ui {

HeadlinePanel::HeadlinePanel(Workspace& workspace)
    : workspace_(workspace), answer_(makeLabel({}, "headline")), status_(makeLabel({}, "quiet")),
      advice_(makeParagraph({}, "notice")) {
    answer_->setObjectName("answer");
    status_->setObjectName("status");
    advice_->setObjectName("advice");
    answer_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    status_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    workspace.followMethod(this, [this](const MethodSpec& method) {
        status_->setToolTip(asToolTip(QString(method.noiseHelp) +
                                      " as a root mean square over the columns, in standard deviations."));
    });
    // A fixed footprint, so that new text never moves the plots.
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    followAppearance(this, [this] { status_->setFixedHeight(zoomed(32)); });
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(2, 0, 2, 0);
    grid->setVerticalSpacing(2);
    grid->addWidget(answer_, 0, 0);
    grid->addWidget(status_, 0, 1);
    auto* below = new QVBoxLayout;
    below->addWidget(advice_);
    grid->addWidget(asControl(holding(below), "usual"), 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    connect(&workspace, &Workspace::viewChanged, this, &HeadlinePanel::refresh);
    connect(&workspace, &Workspace::stateChanged, this, &HeadlinePanel::refresh);
    refresh();
}

void HeadlinePanel::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void HeadlinePanel::refresh() {
    const Frame* frame = workspace_.frame();
    const bool failed = workspace_.state() == Workspace::State::Finished;
    const Verdict verdict =
        frame ? verdictOn(*frame)
              : Verdict{failed ? "The run could not start" : "Setting up the model…", {}, {}, {}, {}};
    // The examples are about the units. With their own data, users ask first what drives them.
    answer_->setText(frame != nullptr && workspace_.lookFor().isEmpty() ? verdict.drivers : verdict.answer);
    answer_->setToolTip(verdict.margins);
    // The answer comes first, and a line that has no room beside it is left out.
    QStringList lines{progressText(verdict.state), verdict.fit};
    const int room = width() - answer_->sizeHint().width() - zoomed(16);
    lines.removeIf([&](const QString& line) {
        return line.isEmpty() || status_->fontMetrics().horizontalAdvance(line) > room;
    });
    status_->setText(lines.join('\n'));
    // It is about the whole run, and the plots should not jump when that is rewound.
    advice_->setText(workspace_.branch().isLive() ? verdict.advice
                                                  : verdictOn(*workspace_.branch().newest()).advice);
    advice_->setVisible(!advice_->text().isEmpty());
}

QString HeadlinePanel::progressText(const QString& verdictState) const {
    if (!workspace_.frame()) {
        return {};
    }
    const QString iteration = "Iteration " + fixedText(workspace_.frame()->record.iteration) + " · ";
    if (!workspace_.branch().isLive()) {
        const bool wasRenumbered =
            !std::ranges::is_sorted(workspace_.branch().newest()->sources, {}, &SourceEstimate::id);
        return iteration + "rewound · " + (wasRenumbered ? "sources numbered as then" : verdictState);
    }
    switch (workspace_.state()) {
    case Workspace::State::Ready:
        return "Training will show which of them the data need";
    case Workspace::State::Paused:
        return iteration + "paused";
    case Workspace::State::Training:
        return iteration + verdictState;
    default:
        return capitalised(verdictState);
    }
}

} // namespace prunescope::ui
