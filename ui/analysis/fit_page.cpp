#include "ui/analysis/fit_page.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "ui/base/list_view.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/panels/colouring.h"

#include <QComboBox>

namespace prunescope::ui {
namespace {

const QColor& pcaColour() {
    return theme().categories[1];
}

Points pointsOf(const Path& path) {
    Points points;
    for (const auto& [x, y] : path) {
        points << QPointF(x, y);
    }
    return points;
}

} // namespace

FitPage::FitPage(Workspace& workspace) : Page(workspace) {
    withHelp(this, "results.md#the-fit");
    auto* left = new QVBoxLayout;
    auto* right = new QVBoxLayout;
    auto* both = new QHBoxLayout(this);
    both->setContentsMargins({});
    both->setSpacing(8);
    both->addLayout(left, 9);
    both->addLayout(right, 11);
    addColumns(*left);
    addWorstRows(*left);
    right->addWidget(
        new PagePlot(
            workspace, "columnFit", {},
            "Each dot is a row: its cell, and the value that the model or PCA gives for it from that row’s "
            "sources or codes.",
            [this](PagePlot& panel, const Frame& frame) { return columnFigure(panel, frame); },
            [this](const PagePlot& panel, const Frame&, QPointF value) -> std::optional<PagePlot::Hit> {
                const auto dot = panel.nearest(dots_, value);
                if (!dot) {
                    return std::nullopt;
                }

                return PagePlot::Hit{
                    "Row " + fixedText(static_cast<double>(yardstick().table->rowNumber(dotRows_[*dot]))) +
                        "\nMeasured " + significantText(dots_[*dot].x(), 4) + "\nModel " +
                        significantText(dots_[*dot].y(), 4),
                    this->workspace().selection().withRow(dotRows_[*dot])};
            }),
        1);
    addSurface(*right);
    connect(&workspace, &Workspace::tableChanged, this, &FitPage::offerColumns);
    offerColumns();
}

void FitPage::addColumns(QBoxLayout& layout) {
    holdOut_ = makeButton("Test on hidden cells", "holdOut",
                          "Hide a tenth of the cells, train again, and score the model on them", "link");
    QVBoxLayout& card = addCard(layout, 5, "Fit, beside PCA", holdOut_);
    overall_ = named(makeParagraph({}, ""), "overallFit");
    score_ = named(makeParagraph({}), "holdoutScore");
    columns_ = new ListView(
        "columnFits", "Each column’s fit",
        {{"Column", "Click one to plot it"},
         {"Noise", "As a share of the column’s standard deviation", 56},
         {"Model", "The share of its variance that the model reproduces", 60},
         {"PCA", "The same for PCA, with as many components as there are sources or codes in use", 60}},
        [this] { return workspace().frame() ? std::ssize(fit().columns) : 0; },
        [this](int column) -> QStringList {
            return {yardstick().columns[column]->name, fixedText(workspace().frame()->noise[column], 2),
                    shareText(fit().columns[column].model), shareText(fit().columns[column].pca)};
        });
    card.addWidget(overall_);
    card.addWidget(score_);
    card.addWidget(columns_, 1);
    connect(columns_, &ListView::picked, this,
            [this](int column) { workspace().select(workspace().selection().withColumn(column)); });
    connect(holdOut_, &QPushButton::clicked, this, [this] {
        Settings settings = workspace().settings();
        settings.holdout = 0.1;
        workspace().setSettings(settings);
        workspace().restart();
    });
}

void FitPage::addWorstRows(QBoxLayout& layout) {
    worstNote_ = makeLabel({}, "quiet");
    QVBoxLayout& card = addCard(layout, 3, "Rows that fit worst", worstNote_);
    worstRows_ = new ListView(
        "worstRows", "Rows that fit worst",
        {{"Row", "Click one to pick it in every view", 76},
         {"Miss", "The root mean square of its errors, in each column’s noise. About 1 is usual.", 56},
         {"Worst column", "The one that the model misses by most"}},
        [this] { return workspace().frame() ? std::ssize(fit().worstRows) : 0; },
        [this](int rank) -> QStringList {
            const auto& [row, miss, column] = fit().worstRows[rank];
            return {fixedText(static_cast<double>(yardstick().table->rowNumber(row))), fixedText(miss, 1),
                    yardstick().columns[column]->name};
        });
    card.addWidget(worstRows_, 1);
    connect(worstRows_, &ListView::picked, this, [this](int rank) {
        const Fit::BadRow bad = fit().worstRows[rank];
        workspace().select(workspace().selection().withRow(bad.row).withColumn(bad.column));
    });
}

void FitPage::addSurface(QBoxLayout& layout) {
    auto* plot =
        new PagePlot(workspace(), "surface", "Two columns",
                     "The lines are the network’s output as the sources or codes move over their range. "
                     "PCA’s are always straight.",
                     [this](PagePlot& panel, const Frame& frame) { return surfaceFigure(panel, frame); });
    across_ = named(new QComboBox, "surfaceAcross");
    up_ = named(new QComboBox, "surfaceUp");
    for (const auto& [box, name] : {std::pair{across_, "Across"}, {up_, "Up"}}) {
        box->setAccessibleName(name);
        box->setToolTip(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(12);
        plot->header().addWidget(box, 1);
        connect(box, &QComboBox::currentIndexChanged, &plot->plot(), &Plot::resetZoom);
    }
    layout.addWidget(plot, 1);
}

void FitPage::offerColumns() {
    QStringList names;
    std::ranges::transform(workspace().table().withRole(Role::Used), std::back_inserter(names),
                           &Column::name);
    for (QComboBox* box : {across_, up_}) {
        const QSignalBlocker quiet(box);
        box->clear();
        box->addItems(names);
        box->setCurrentIndex(box == up_ ? 1 : 0);
    }
}

const Fit& FitPage::fit() {
    const Frame& frame = *workspace().frame();
    const Review* review = workspace().branch().review();
    return review ? review->fit : fit_.get(frame, [&] { return fitOf(frame, yardstick(), 2000); });
}

QString FitPage::scoreText() const {
    const Review* review = workspace().branch().review();
    if (review != nullptr && review->summary.holdout) {
        return holdoutText(*review->summary.holdout);
    }
    if (workspace().branch().settings().holdout == 0) {
        return QString("Every row has %1s of its own, which absorb some noise and flatter both.")
            .arg(workspace().method().source);
    }
    return review != nullptr ? "This table has too few cells to hide any."
                             : "The score on the hidden cells is in the run’s last view.";
}

void FitPage::refresh() {
    const Frame* frame = workspace().frame();
    holdOut_->setVisible(workspace().branch().settings().holdout == 0);
    score_->setText(scoreText());
    if (frame == nullptr) {
        columns_->refresh();
        worstRows_->refresh();
        return;
    }
    const Selection selection = workspace().selection();
    const Fit& now = fit();
    overall_->setText(
        "The model reproduces " + shareText(now.overall.model) + " of the variance, and PCA with " +
        countText(frame->record.sourcesInUse(), "component") + ' ' + shareText(now.overall.pca) + '.');
    columns_->refresh(selection.column.value_or(0));
    worstNote_->setText(now.coversEveryRow ? "" : "in a sample");
    worstRows_->refresh(std::ranges::find(now.worstRows, selection.row.value_or(-1), &Fit::BadRow::row) -
                        now.worstRows.begin());
}

Figure FitPage::columnFigure(PagePlot& panel, const Frame& frame) {
    const Selection selection = workspace().selection();
    const Index column = selection.column.value_or(0);
    const ColumnFit cells = columnFitOf(column, frame, yardstick());
    Dots pca{{}, faint(pcaColour(), 0.7), panel.dotSize(), Dots::Shape::Square};
    Dots hidden{{}, theme().text, 2.4 * panel.dotSize(), Dots::Shape::Diamond, theme().card, "hidden cells"};
    Dots ring = ringAround({});
    dots_.clear();
    dotRows_.clear();
    for (std::size_t i = 0; i < cells.rows.size(); ++i) {
        if (!std::isnan(cells.measured[i])) {
            dots_ << QPointF(cells.measured[i], cells.model[i]);
            dotRows_.push_back(cells.rows[i]);
            hidden.points << (cells.isUnseen[i] ? Points{dots_.back()} : Points());
            pca.points << QPointF(cells.measured[i], cells.pca[i]);
            ring.points = cells.rows[i] == selection.row ? Points{dots_.back()} : ring.points;
        }
    }
    panel.retitle(yardstick().columns[column]->name);
    panel.explainWithLegend(
        "A perfect fit lies on the line.&nbsp; " + legendEntry(u'●', theme().accent, "model") + "&nbsp; " +
        legendEntry(u'■', pcaColour(), "PCA") +
        (hidden.points.empty() ? "" : "&nbsp; " + legendEntry(u'◆', theme().text, "hidden from it")));
    const Range range = rangesOf(dots_).first;
    Figure figure = panel.plot().blankFigure({"Measured", range}, {"Reconstructed", range});
    figure.layers = {called("PCA", pca), called("model", Dots{dots_, theme().accent, panel.dotSize()}),
                     diagonalOver(range), hidden, ring};
    return figure;
}

Figure FitPage::surfaceFigure(PagePlot& panel, const Frame& frame) const {
    const Column& across = *yardstick().columns[across_->currentIndex()];
    const Column& up = *yardstick().columns[up_->currentIndex()];
    Dots rows{{}, theme().off, panel.dotSize()};
    for (const Index row : RowSample(yardstick().table->rows, 1000).list()) {
        if (!std::isnan(across.numbers[row] + up.numbers[row])) {
            rows.points << QPointF(across.numbers[row], up.numbers[row]);
        }
    }
    const auto [x, y] = rangesOf(rows.points);
    Figure figure = panel.plot().blankFigure({across.name, x}, {up.name, y});
    figure.layers = {called("data", rows)};
    const Surface surface = surfaceOf(across_->currentIndex(), up_->currentIndex(), frame, yardstick());
    for (const Path& path : surface.pca) {
        figure.layers.emplace_back(Line{pointsOf(path), pcaColour(), 1.8, "PCA"});
    }
    for (const Path& path : surface.model) {
        figure.layers.emplace_back(
            Line{pointsOf(path), theme().accent, surface.model.size() == 1 ? 2.5 : 1, "model"});
    }
    const QString shape = surface.model.size() == 1 ? "learnt curve" : "learnt mesh";
    panel.explainWithLegend(
        legendEntry(u'●', theme().off, "data") + "&nbsp; " +
        (surface.model.empty()
             ? QString("With one or two %1s, the learnt shape is drawn.").arg(frame.record.spec().source)
             : legendEntry(u'━', theme().accent, shape) + "&nbsp; " + legendEntry(u'━', pcaColour(), "PCA")));
    return figure;
}

} // namespace prunescope::ui
