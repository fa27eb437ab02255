#include "ui/panels/plot_panel.h"

#include "core/base/text.h"
#include "core/table/table_limits.h"
#include "ui/base/widgets.h"
#include "ui/charts/figure_numbers.h"
#include "ui/charts/plot.h"

#include <QScopedValueRollback>
#include <QStyle>

#include <algorithm>
#include <cmath>

namespace prunescope::ui {

PlotPanel::PlotPanel(Workspace& workspace, const QString& title, const QString& explanation,
                     const QString& symbols)
    : workspace_(workspace), plot_(new Plot), title_(makeLabel({}, "title")), explanation_(makeParagraph({})),
      legend_(makeParagraph({})),
      resetZoom_(makeButton("Reset zoom", "resetZoom", "Or double-click the plot, or press 0", "link")),
      header_(new QHBoxLayout), column_(new QVBoxLayout(this)) {
    withRole(this, "card");
    setSizePolicy(QSizePolicy::Ignored,
                  QSizePolicy::Ignored); // the window's proportions decide, not the text
    title_->setMinimumSize(1, 20);
    retitle(title);
    explain(explanation);
    setSymbols(symbols);
    legend_->setObjectName("legend");
    legend_->setTextFormat(Qt::RichText);
    legend_->setAlignment(Qt::AlignHCenter);
    legend_->hide();
    header_->setSpacing(2);
    auto* heading = new QHBoxLayout;
    heading->setSpacing(2);
    heading->addWidget(title_, 1);
    heading->addWidget(resetZoom_);
    heading->addWidget(asControl(holding(header_), "options"));
    heading->addWidget(asShy(makePanelMenu()));
    resetZoom_->hide();
    column_->setContentsMargins(10, 7, 8, 4);
    column_->setSpacing(2);
    column_->addLayout(heading);
    column_->addWidget(explanation_);
    column_->addWidget(plot_, 1);
    column_->addWidget(legend_);

    connect(&workspace, &Workspace::viewChanged, this, &PlotPanel::refresh);
    connect(&workspace, &Workspace::tableChanged, plot_, &Plot::resetZoom);
    connect(resetZoom_, &QPushButton::clicked, plot_, &Plot::resetZoom);
    connect(plot_, &Plot::viewChanged, this, &PlotPanel::refresh);
    connect(plot_, &Plot::hovered, this, [this](QPointF value) {
        const auto hit = hitInView(value);
        showToolTip(hit ? hit->text : "", plot_);
    });
    connect(plot_, &Plot::clicked, this, [this](QPointF value) {
        const auto hit = hitInView(value);
        if (hit && hit->unit) {
            workspace_.pickUnit(*hit->unit);
        } else if (hit && hit->selection) {
            workspace_.select(*hit->selection);
        } else if (!hit && isInView(value)) {
            workspace_.select({});
        }
    });
    connect(plot_, &Plot::stepped, this, [this](int direction) {
        if (const Frame* frame = workspace_.frame()) {
            workspace_.select(stepped(*frame, direction));
        }
    });
}

QString PlotPanel::title() const {
    return title_->text();
}

Sheet PlotPanel::sheet(QSize room) {
    // Panels suit their figures to the plot's size.
    const QSignalBlocker quiet(plot_);
    const QScopedValueRollback paging(isForAPage_, true);
    const QSize before = plot_->size();
    plot_->resize(room * zoom());
    const Figure figure = makeFigure(*workspace_.frame());
    plot_->resize(before);
    const QString above = explanation_->text().remove("Scroll to zoom.");
    return {title(), explanation_->textFormat() == Qt::RichText ? above : above.toHtmlEscaped(),
            legend_->text() + key(),
            [figure](QPainter& painter, QSizeF size) { ChartDrawing::paint(painter, figure, size); }};
}

Table PlotPanel::numbers() {
    isUnabridged_ = true;
    const Figure figure = makeFigure(*workspace_.frame());
    isUnabridged_ = false;
    refresh();
    return numbersOf(figure);
}

void PlotPanel::showEvent(QShowEvent* event) {
    QFrame::showEvent(event);
    refresh();
}

bool PlotPanel::event(QEvent* event) {
    if (event->type() == QEvent::Enter || event->type() == QEvent::Leave) {
        for (QPushButton* button : findChildren<QPushButton*>()) {
            if (button->property("shy").isValid()) {
                button->setProperty("shy", event->type() == QEvent::Leave);
                button->style()->polish(button);
                button->update();
            }
        }
    }
    return Exportable::event(event);
}

void PlotPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    resetZoom_->setVisible(plot_->isZoomed());
    if (const Frame* frame = workspace_.frame()) {
        plot_->show(makeFigure(*frame));
        return;
    }
    // The series stay, without their points, ready for the next run.
    Figure empty{plot_->figure().x, plot_->figure().y, plot_->figure().layers};
    for (Layer& layer : empty.layers) {
        std::visit([](auto& each) { each = {}; }, layer);
    }
    plot_->show(empty);
}

bool PlotPanel::isInView(QPointF value) const {
    return plot_->figure().x.range.contains(value.x()) && plot_->figure().y.range.contains(value.y());
}

std::optional<PlotPanel::Hit> PlotPanel::hitInView(QPointF value) const {
    return workspace_.frame() && isInView(value) ? hitAt(*workspace_.frame(), value) : std::nullopt;
}

Selection PlotPanel::stepped(const Frame& frame, int direction) const {
    const Selection now = workspace_.selection();
    return now.withUnit(neighbour(now.unit, direction, frame.record.units()));
}

Selection PlotPanel::steppedSource(const Frame& frame, int direction) const {
    const Selection selection = workspace_.selection();
    const auto place = selection.source ? std::optional(frame.placeOf(*selection.source)) : std::nullopt;
    return selection.withSource(frame.sources[neighbour(place, direction, std::ssize(frame.sources))].id);
}

void PlotPanel::retitle(const QString& title) {
    title_->setText(title);
    plot_->setAccessibleName(title);
}

void PlotPanel::explain(const QString& explanation) {
    explanation_->setText(explanation);
    plot_->setAccessibleDescription(explanation);
}

void PlotPanel::explainWithLegend(const QString& html) {
    explanation_->setTextFormat(Qt::RichText);
    explanation_->setText(html);
}

void PlotPanel::setSymbols(const QString& symbols) {
    for (QLabel* label : {title_, explanation_}) {
        label->setToolTip(asToolTip(symbols + "\n\nScroll to zoom, drag to move, double-click to reset."));
    }
}

void PlotPanel::showLegend(const QString& legend) {
    legend_->setText(legend);
    legend_->setVisible(!legend.isEmpty());
}

void PlotPanel::addAbovePlot(QLayout* controls) {
    column_->insertWidget(column_->indexOf(plot_), asControl(holding(controls), "options"));
}

double PlotPanel::dotSize() const {
    return std::clamp(std::min(plot_->room().width(), plot_->room().height()) / 80.0, 3.5, 6.0);
}

Index PlotPanel::lineBuckets() const {
    return isUnabridged_ ? limits::rows : std::clamp(plot_->room().width() / 6, 40, 120);
}

Axis PlotPanel::iterationAxis(const Frame& frame) {
    const double reached = std::max(frame.record.iteration, frame.stop ? 10 : 290);
    return {"Iteration", roundedOut({0, reached}), Axis::Scale::Whole};
}

const Record& PlotPanel::recordNear(double iteration) const {
    const auto records = workspace_.past().records;
    return records[std::clamp<Index>(std::llround(iteration), 0, std::ssize(records) - 1)];
}

QString rowText(const Table& table, Index row) {
    QStringList lines{"Row " + fixedText(static_cast<double>(table.rowNumber(row)))};
    for (const auto& [role, most] : {std::pair{Role::Label, 4}, {Role::Used, 8}}) {
        const auto columns = table.withRole(role);
        for (const Column* column : std::span(columns).first(std::min<std::size_t>(most, columns.size()))) {
            const QString cell = column->text(row);
            const QString brief = role == Role::Used && cell.size() > 10
                                      ? significantText(column->numbers[row], 5)
                                      : cell.left(40);
            lines << column->name + ": " + (cell.isEmpty() ? "missing" : brief);
        }
        if (role == Role::Used && std::ssize(columns) > most) {
            lines << "and " + countText(std::ssize(columns) - most, "more column");
        }
    }
    return lines.join('\n');
}

Axis logAxis(const QString& title, Range range) {
    const double low = std::floor(std::log10(std::clamp(range.low, 1e-50, 1e49)) + 1e-9);
    const double high = std::ceil(std::log10(std::clamp(range.high, 1e-49, 1e50)) - 1e-9);
    return {title, {std::pow(10.0, low), std::pow(10.0, std::max(high, low + 2))}, Axis::Scale::Log};
}

Index neighbour(std::optional<Index> current, int direction, Index count) {
    return (current.value_or(direction > 0 ? -1 : 0) + direction + count) % count;
}

} // namespace prunescope::ui
