#include "ui/help/model_card.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/panels/plot_panel.h"

#include <QFile>
#include <QMouseEvent>
#include <QPainter>
#include <QSvgRenderer>

namespace prunescope::ui {
namespace {

struct Symbol {
    const char* meaning;
    const char* panel;
    std::optional<VarianceView> view{};
};

const QMap<QString, Symbol>& symbols() {
    static const QMap<QString, Symbol> all{
        {"x", {"One row of the table, standardised.", "columnFit"}},
        {"y", {"The network’s copy of the row.", "columnFit"}},
        {"s", {"The row’s sources: its hidden causes.", "sourceMap"}},
        {"h", {"The row’s codes: the outputs of the hidden units.", "sourceMap"}},
        {"A", {"The weights from the sources to the hidden units.", "network"}},
        {"U", {"The weights from the columns to the hidden units.", "network"}},
        {"a", {"The hidden units’ biases.", "network"}},
        {"b", {"The columns’ biases.", "network"}},
        {"curve", {"Each hidden unit bends its input through this curve.", "network"}},
        {"B", {"The weights from the hidden units to the columns.", "weights"}},
        {"W", {"The weights from the hidden units to the columns.", "weights"}},
        {"n",
         {"The noise: what the network leaves unexplained.", "varianceBars", VarianceView{Part::Column}}},
        {"v_x",
         {"Each column’s noise level, as a log standard deviation.", "varianceHistory",
          VarianceView{Part::Column}}},
        {"v_s",
         {"Each source’s width, as a log standard deviation.", "varianceHistory",
          VarianceView{Part::Source}}},
        {"v_B",
         {"The width of one unit’s outgoing weights. exp(2 v_B) is its B variance, which sinks as it goes "
          "off.",
          "varianceHistory", VarianceView{}}},
        {"hyper",
         {"A prior’s own centre and width, which are learnt too. The green band is that of v_B.",
          "varianceHistory", VarianceView{Part::Unit, true}}},
        {"strength",
         {"The length of a unit’s outgoing weights, which sinks as it goes off.", "varianceHistory"}},
        {"cost", {"The cost: the one number that training lowers.", "cost"}},
        {"misfit", {"How badly the rows are reproduced. “Split” shows it apart.", "cost"}},
        {"price",
         {"The price of all that is learnt: how far the posterior q has moved from the prior p.", "cost"}},
        {"lambda", {"The strength: how much the penalty weighs.", "strength"}},
        {"T1", {"It falls as units go quiet, so it switches them off.", "few"}},
        {"T2", {"It rises when two units serve the same columns.", "overlaps"}},
    };
    return all;
}

} // namespace

/// The typeset card, in which each symbol is an element called SYMBOL-N.
class ModelCard::Picture : public QWidget {
public:
    explicit Picture(ModelCard& card) : card_(card) {
        setMouseTracking(true);
        setFocusPolicy(Qt::StrongFocus);
        setAccessibleName("The model’s equations. The arrow keys step through their symbols.");
    }

    void load(Method method) {
        static const QRegularExpression element(R"(id="((\w+)-\d+)\")");
        QFile file(":/model_card/" + toText(nameOf(method)) + ".svg");
        QString svg = file.open(QIODevice::ReadOnly) ? file.readAll() : "";
        renderer_.load(
            svg.replace("#000", theme().text.name()).replace("#888", theme().quietText.name()).toUtf8());
        marks_.clear();
        for (const QRegularExpressionMatch& match : element.globalMatch(svg)) {
            marks_.emplace_back(match.captured(2),
                                renderer_.boundsOnElement(match.captured(1)).adjusted(-2, -3, 2, 3));
        }
        update();
    }

    void pick(const QString& symbol) {
        if (std::exchange(picked_, symbol) != symbol) {
            card_.explain(symbol);
            update();
        }
    }

    QRectF placeOf(const QString& symbol) const {
        const auto mark = std::ranges::find(marks_, symbol, &Mark::first);
        return mark == marks_.end() ? QRectF() : toPixels().mapRect(mark->second);
    }

private:
    using Mark = std::pair<QString, QRectF>;

    QTransform toPixels() const {
        const QRectF box = renderer_.viewBoxF();
        const double scale = std::min(width() / box.width(), height() / box.height());
        return QTransform::fromScale(scale, scale).translate(0, -box.top());
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setTransform(toPixels());
        painter.setPen(Qt::NoPen);
        painter.setBrush(faint(theme().selected, 0.3));
        for (const auto& [symbol, place] : marks_) {
            symbol == picked_ ? painter.drawRoundedRect(place, 5, 5) : void();
        }
        renderer_.render(&painter, renderer_.viewBoxF());
    }

    // It stays picked when the pointer leaves, so that the plot can be looked at.
    void mouseMoveEvent(QMouseEvent* event) override {
        for (const auto& [symbol, place] : marks_) {
            if (toPixels().mapRect(place).contains(event->position())) {
                pick(symbol);
                return;
            }
        }
    }

    void keyPressEvent(QKeyEvent* event) override {
        QStringList names;
        std::ranges::transform(marks_, std::back_inserter(names), &Mark::first);
        names.removeDuplicates();
        const int direction =
            QMap<int, int>{{Qt::Key_Left, -1}, {Qt::Key_Up, -1}, {Qt::Key_Right, 1}, {Qt::Key_Down, 1}}.value(
                event->key());
        const auto place =
            names.contains(picked_) ? std::optional<Index>(names.indexOf(picked_)) : std::nullopt;
        direction == 0 ? event->ignore() : pick(names[neighbour(place, direction, names.size())]);
    }

    ModelCard& card_;
    QSvgRenderer renderer_;
    std::vector<Mark> marks_;
    QString picked_;
};

ModelCard::ModelCard(Workspace& workspace)
    : workspace_(workspace), picture_(new Picture(*this)),
      meaning_(named(makeParagraph({}, "notice"), "symbolMeaning")) {
    withHelp(withRole(named(this, "modelCard"), "card"), "model.md");
    QPushButton* close = makeButton("✕", "closeModelCard", "Close", "tab");
    close->setAccessibleName("Close the model card");
    auto* heading = new QHBoxLayout;
    heading->addWidget(makeLabel("The model", "title"), 1);
    heading->addWidget(makePanelMenu());
    heading->addWidget(close);
    meaning_->setAlignment(Qt::AlignVCenter);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 7, 8, 8);
    column->addLayout(heading);
    column->addWidget(meaning_);
    column->addWidget(picture_, 1);
    hide();

    followAppearance(this, [this] { reload(); });
    connect(&workspace, &Workspace::settingsChanged, this, &ModelCard::reload);
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    // The inspector needs its place.
    connect(&workspace, &Workspace::viewChanged, this,
            [this] { workspace_.selection().unit ? hide() : void(); });
    explain({});
}

void ModelCard::open() {
    workspace_.select(workspace_.selection().withUnit({}));
    show();
    reload();
}

void ModelCard::reload() {
    setFixedWidth(zoomed(zoom() > 1 ? 290 : 340));
    meaning_->setFixedHeight(zoomed(62));
    withHelp(this, workspace_.method().manualPage);
    if (!isHidden()) {
        picture_->load(workspace_.branch().settings().method);
    }
}

void ModelCard::hideEvent(QHideEvent* /*event*/) {
    if (isHidden()) { // not merely behind an enlarged plot
        picture_->pick({});
    }
}

QRect ModelCard::placeOf(const QString& symbol) const {
    return picture_->placeOf(symbol).toRect().translated(picture_->pos());
}

void ModelCard::explain(const QString& symbol) {
    const Symbol found =
        symbols().value(symbol, {"Point at a symbol, and the plot that shows it lights up.", ""});
    meaning_->setText(found.meaning);
    if (found.view) {
        workspace_.setVarianceView(*found.view);
    }
    emit pointedAt(found.panel);
}

} // namespace prunescope::ui
