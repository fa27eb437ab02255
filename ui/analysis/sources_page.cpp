#include "ui/analysis/sources_page.h"

#include "core/analyse/recovery.h"
#include "core/base/text.h"
#include "ui/analysis/unmixing_panel.h"
#include "ui/base/list_view.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/panels/colouring.h"

#include <QComboBox>
#include <QSlider>

namespace prunescope::ui {

SourcesPage::SourcesPage(Workspace& workspace) : Page(workspace) {
    withHelp(this, "results.md#what-the-sources-mean");
    auto* top = new QHBoxLayout;
    auto* bottom = new QHBoxLayout;
    auto* rows = new QVBoxLayout(this);
    rows->setContentsMargins({});
    rows->setSpacing(8);
    rows->addLayout(top, 1);
    rows->addLayout(bottom, 1);
    addMeanings(*top);
    addResponse(*bottom);

    truth_ = new PagePlot(workspace, "truth", "Against the truth",
                          "The SNR is the true source’s variance over that of the estimate’s error, in "
                          "decibels. Every 10 dB is a factor of ten.",
                          [this](PagePlot& panel, const Frame& frame) { return truthFigure(panel, frame); });
    trueSource_ = named(new QComboBox, "trueSource");
    trueSource_->setAccessibleName("True source");
    truth_->header().addWidget(trueSource_);
    top->addWidget(truth_, 2);
    auto* unmixed = named(new UnmixingPanel(workspace, UnmixingPanel::By::Model), "unmixed");
    top->addWidget(unmixed, 3);
    top->addWidget(named(new UnmixingPanel(workspace, UnmixingPanel::By::LinearIca), "unmixedLinearly"), 3);
    truth_->showOnlyIf(
        [&workspace, unmixed] { return !workspace.table().trueSources.empty() && !unmixed->applies(); });
    connect(trueSource_, &QComboBox::currentIndexChanged, &truth_->plot(), &Plot::resetZoom);
    connect(&workspace, &Workspace::stateChanged, this, &SourcesPage::refreshIfSeen);
    connect(&workspace, &Workspace::tableChanged, this, &SourcesPage::offerTruths);
    offerTruths();
}

void SourcesPage::addMeanings(QBoxLayout& layout) {
    QVBoxLayout& card = addCard(layout, 3, {});
    meanings_ = new ListView(
        "meanings", "Sources",
        {{"No.", "Those in use", 44},
         {"Strongest columns",
          "The share of each column’s variance that the source accounts for, from a tenth up. An "
          "arrow says whether the column rises with it, falls, or does both. Where sources act together, "
          "each is credited, so "
          "shares can add up to over 100%."}},
        [this] { return workspace().frame() ? workspace().frame()->record.sourcesInUse() : 0; },
        [this](int row) -> QStringList {
            const Frame& frame = *workspace().frame();
            const Index id = frame.idsInUse()[row];
            return {QString::number(frame.placeOf(id) + 1), meaning(frame).strongestText(id, yardstick())};
        });
    meanings_->setWordWrap(true);
    meanings_->verticalHeader()->setMinimumSectionSize(23);
    connect(meanings_->horizontalHeader(), &QHeaderView::sectionResized, meanings_,
            &QTableView::resizeRowsToContents);
    workspace().followMethod(
        this, [title = card.parentWidget()->findChild<QLabel*>("cardTitle")](const MethodSpec& method) {
            title->setText(QString("What each %1 drives").arg(method.source));
        });
    unexplained_ = named(makeParagraph({}, ""), "unexplained");
    rotation_ = named(makeParagraph({}), "rotation");
    separate_ =
        makeButton("Separate sources", "separateHere",
                   "Find the rotation that makes the sources independent, once the run has settled", "small");
    auto* row = new QHBoxLayout;
    row->addWidget(rotation_, 1);
    row->addWidget(separate_);
    card.addWidget(meanings_, 1);
    card.addWidget(unexplained_);
    card.addLayout(row);
    connect(separate_, &QPushButton::clicked, &workspace(), &Workspace::separate);
    connect(meanings_, &ListView::picked, this, [this](int place) {
        workspace().select(workspace().selection().withSource(workspace().frame()->idsInUse()[place]));
    });
}

void SourcesPage::addResponse(QBoxLayout& layout) {
    auto* plot =
        new PagePlot(workspace(), "response", {},
                     "The network’s output as this source moves and the others stay at their medians.",
                     [this](PagePlot& panel, const Frame& frame) { return responseFigure(panel, frame); });
    layout.addWidget(plot, 1);
    QVBoxLayout& card = addCard(layout, 1, "Move along it");
    along_ = named(new QSlider(Qt::Horizontal), "along");
    along_->setAccessibleName("Place along the source");
    along_->setRange(0, Response::steps);
    along_->setValue(Response::steps / 2);
    responses_ = new ListView(
        "responses", "Each column’s response",
        {{"Column", "Those that it moves most come first"},
         {"Share", "Of the column’s variance, that this source accounts for", 56},
         {"Value", "In the column’s own units, at the slider’s place", 86},
         {"Change", "From the middle of the slider", 86}},
        [this] {
            const Frame* frame = workspace().frame();
            return frame ? std::ssize(meaning(*frame).effects[shownSource(*frame).id]) : 0;
        },
        [this](int rank) { return responseRow(rank); });
    card.addWidget(along_);
    card.addWidget(responses_, 1);
    connect(along_, &QSlider::valueChanged, this, [this, plot] {
        plot->refresh();
        refresh();
    });
    connect(responses_, &ListView::picked, this, [this](int rank) {
        const Frame& frame = *workspace().frame();
        workspace().select(
            workspace().selection().withColumn(meaning(frame).effects[shownSource(frame).id][rank].column));
    });
}

const SourceEstimate& SourcesPage::shownSource(const Frame& frame) const {
    const auto picked = workspace().selection().source;
    return *std::ranges::max_element(frame.sources, {}, [&](const SourceEstimate& source) {
        return std::pair(source.inUse, source.inUse && source.id == picked);
    });
}

const Meaning& SourcesPage::meaning(const Frame& frame) {
    return meaning_.get(frame, [&] { return meaningOf(frame); });
}

const Response& SourcesPage::response(const Frame& frame) {
    const SourceEstimate& source = shownSource(frame);
    return response_.get(frame, [&] { return responseTo(source, frame); }, source.id);
}

void SourcesPage::offerTruths() {
    const QSignalBlocker quiet(trueSource_);
    trueSource_->clear();
    for (std::size_t number = 1; number <= workspace().table().trueSources.size(); ++number) {
        trueSource_->addItem(QString::number(number));
    }
}

void SourcesPage::refresh() {
    setEnabledInPlace(separate_, workspace().branch().canSeparate());
    const Frame* frame = workspace().frame();
    if (frame == nullptr) {
        meanings_->refresh();
        responses_->refresh();
        return;
    }
    const auto sources = frame->idsInUse();
    const SourceEstimate& shown = shownSource(*frame);
    meanings_->refresh(std::ranges::find(sources, shown.id) - sources.begin());
    meanings_->resizeRowsToContents();
    const std::vector<Effect>& effects = meaning(*frame).effects[shown.id];
    responses_->refresh(
        std::ranges::find(effects, workspace().selection().column.value_or(-1), &Effect::column) -
        effects.begin());
    along_->setEnabled(shown.inUse);
    unexplained_->setText(frame->record.stage == Stage::WarmUp
                              ? "These are first guesses, until the warm-up ends."
                              : meaning(*frame).unexplainedText(yardstick()));
    const bool isSeparated = frame->record.stage == Stage::Separation;
    rotation_->setText(isSeparated ? "These sources are separated. Their order, sign and scale are "
                                     "arbitrary, and Gaussian ones stay mixed."
                                   : "Until they are separated, the sources are fixed only up to a rotation: "
                                     "each may be a blend of the real causes.");
    const bool canRotate = sources.size() > 1 && !workspace().method().isAutoencoder;
    rotation_->setVisible(canRotate);
    separate_->setVisible(canRotate && !isSeparated);
}

QStringList SourcesPage::responseRow(int rank) {
    const Frame& frame = *workspace().frame();
    const auto& [column, share, trend] = meaning(frame).effects[shownSource(frame).id][rank];
    const std::vector<double>& values = response(frame).columns[column];
    const double middle = yardstick().restored(values[Response::steps / 2], column);
    const double value = yardstick().restored(values[along_->value()], column);
    // To a hundredth of the column's spread, so that the digits do not jump about.
    const double spread = std::abs(
        yardstick().restored(values[Response::steps / 2] + yardstick().sds[column], column) - middle);
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(spread) + 0.3)), 0, 9);
    return {yardstick().columns[column]->name, fixedText(100 * share) + '%', fixedText(value, decimals),
            (value > middle ? "+" : "") + fixedText(value - middle, decimals)};
}

Figure SourcesPage::responseFigure(PagePlot& panel, const Frame& frame) {
    constexpr Index mostColoured = 5;
    constexpr Index mostLines = 40;
    const SourceEstimate& source = shownSource(frame);
    const QString name = frame.sourceName(frame.placeOf(source.id));
    const QString noun = frame.record.spec().source;
    panel.retitle("The columns along " + (source.inUse ? name : "a " + noun));
    panel.explain(source.inUse ? "Each line is a column. The other " + noun + "s stay still."
                               : "No " + noun + " is in use.");
    const Response& curves = response(frame);
    const std::vector<Effect>& effects = meaning(frame).effects[source.id];

    std::vector<Layer> lines;
    Points all;
    QStringList legend;
    for (Index rank = 0; rank < std::ssize(effects); ++rank) {
        const Index column = effects[rank].column;
        const bool isPicked = column == workspace().selection().column;
        const bool isColoured = rank < mostColoured && effects[rank].share >= Meaning::strong;
        if (rank >= mostLines && !isPicked) {
            continue;
        }
        const QColor colour = isColoured ? theme().categories.at(rank) : theme().off;
        Line line{{},
                  isPicked && !isColoured ? theme().text : colour,
                  isPicked ? 3.5 : 1 + 0.8 * static_cast<int>(isColoured),
                  yardstick().columns[column]->name};
        for (std::size_t step = 0; step < curves.source.size(); step += 2) {
            line.points << QPointF(curves.source[step],
                                   curves.columns[column][step] / yardstick().sds[column]);
        }
        all << line.points;
        lines.insert(lines.begin(), line);
        if (isColoured) {
            legend << legendEntry(
                u'■', colour,
                fontMetrics().elidedText(yardstick().columns[column]->name, Qt::ElideMiddle, 150));
        }
    }
    const auto [x, y] = rangesOf(all);
    Figure figure = panel.plot().blankFigure({capitalised(name), x}, {"Standard deviations", y});
    figure.layers = lines;
    const double at = curves.source[along_->value()];
    figure.layers.emplace_back(
        Line{{{at, figure.y.range.low}, {at, figure.y.range.high}}, theme().selected, 1.5});
    panel.showLegend(legend.join("&nbsp; "));
    return figure;
}

Figure SourcesPage::truthFigure(PagePlot& panel, const Frame& frame) const {
    const auto& truths = workspace().table().trueSources;
    const int place = trueSource_->currentIndex();
    if (place < 0 || place >= std::ssize(truths)) {
        return {};
    }
    const Recovery recovery = recoveryOf(truths[place], frame);
    Dots dots{{}, theme().accent, panel.dotSize()};
    for (const Index i : RowSample(std::ssize(recovery.truth), 1000).list()) {
        dots.points << QPointF(recovery.truth[i], recovery.estimate[i]);
    }
    panel.explain("SNR " + fixedText(recovery.snr, 1) + " dB. Exact estimates lie on the line.");
    const Range range = rangesOf(dots.points).first;
    Figure figure = panel.plot().blankFigure(
        {QString("True source %1").arg(place + 1), range},
        {recovery.source ? QString("Source %1, rescaled").arg(frame.placeOf(*recovery.source) + 1)
                         : QString("Best mix of the %1s").arg(frame.record.spec().source),
         range});
    figure.layers = {diagonalOver(range), called("rows", dots)};
    return figure;
}

} // namespace prunescope::ui
