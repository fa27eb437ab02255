#include "ui/help/gallery.h"

#include "core/base/text.h"
#include "core/table/curation.h"
#include "ui/base/widgets.h"
#include "ui/help/thumbnail.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QToolButton>

namespace prunescope::ui {
namespace {

constexpr QSize pictureSize(170, 112);

} // namespace

Gallery::Gallery(Workspace& workspace, QWidget* parent) : QDialog(parent), workspace_(workspace) {
    setWindowTitle("Examples");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* row = new QHBoxLayout(this);
    row->setSpacing(12);
    row->addLayout(makeCards());
    row->addWidget(makeGenerator());
}

QLayout* Gallery::makeCards() {
    constexpr int across = 4;
    auto* grid = new QGridLayout;
    grid->addWidget(makeLabel("Examples", "title"), 0, 0);
    for (int place = 0; const Example& example : examples()) {
        auto* card = named(withRole(new QToolButton, "card"), "exampleCard");
        card->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        card->setText(example.title + '\n' + specOf(example.settings.method).title);
        card->setToolTip(asToolTip(example.lookFor));
        card->setIconSize(pictureSize);
        card->setIcon(thumbnailOf(example.table(), pictureSize, devicePixelRatioF()));
        grid->addWidget(card, 1 + place / across, place % across);
        ++place;
        connect(card, &QToolButton::clicked, this, [this, chosen = &example] {
            workspace_.open(chosen->made());
            accept();
        });
    }
    return grid;
}

QWidget* Gallery::makeGenerator() {
    auto* card = withRole(new QFrame, "card");
    card->setFixedWidth(250);
    kinds_ = named(new QComboBox, "kind");
    kinds_->setAccessibleName("Kind of data");
    for (const SyntheticKind& each : syntheticKinds()) {
        kinds_->addItem(toText(each.name));
    }
    description_ = makeParagraph({});
    picture_ = new QLabel;
    picture_->setAlignment(Qt::AlignCenter);
    form_ = new QFormLayout;
    form_->setVerticalSpacing(4);
    for (const RecipeKnob& knob : recipeKnobs()) {
        auto* box = knobs_.emplace_back(new QDoubleSpinBox);
        box->setObjectName("make-" + toText(knob.flag));
        box->setLocale(QLocale::c());
        box->setDecimals(knob.isWhole() ? 0 : 2);
        box->setSingleStep(knob.isWhole() ? 1 : 0.05);
        box->setRange(knob.lowest, knob.highest);
        box->setAlignment(Qt::AlignRight);
        box->setFixedWidth(96);
        form_->addRow(toText(knob.label), box);
        connect(box, &QDoubleSpinBox::valueChanged, this, &Gallery::preview);
    }
    QPushButton* make = makeButton("Use these data", "makeData",
                                   "The model is offered more units and sources than made them", "primary");
    auto* column = new QVBoxLayout(card);
    column->addWidget(makeLabel("Make your own", "title"));
    column->addWidget(kinds_);
    column->addWidget(description_);
    column->addLayout(form_);
    column->addWidget(picture_, 1);
    column->addWidget(make);
    connect(kinds_, &QComboBox::currentIndexChanged, this, &Gallery::offerKnobs);
    connect(make, &QPushButton::clicked, this, [this] {
        workspace_.chores().start("Making the data…", [&workspace = workspace_, &chosen = kind(),
                                                       wanted = recipe()](const Progress& progress) {
            return [&workspace, stop = progress.stop, made = exampleOf(chosen, wanted).made()] {
                stop.stop_requested() ? void() : workspace.open(made);
            };
        });
        accept();
    });
    offerKnobs();
    return card;
}

const SyntheticKind& Gallery::kind() const {
    return syntheticKinds()[kinds_->currentIndex()];
}

Recipe Gallery::recipe() const {
    Recipe recipe = kind().recipe;
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
        recipeKnobs()[i].set(knobs_[i]->value(), recipe);
    }
    return recipe;
}

void Gallery::offerKnobs() {
    description_->setText(capitalised(toText(kind().description)) + '.');
    for (std::size_t i = 0; i < knobs_.size(); ++i) {
        const QSignalBlocker quiet(knobs_[i]);
        knobs_[i]->setValue(recipeKnobs()[i].valueIn(kind().recipe));
        form_->setRowVisible(knobs_[i], kind().takes(recipeKnobs()[i]));
    }
    preview();
}

void Gallery::preview() {
    // A glimpse is enough, and is quick at any size.
    Recipe small = recipe();
    small.rows = std::min(small.rows, 400);
    small.columns = std::min(small.columns, 40);
    small.noiseColumns = 0;
    small.side = std::min(small.side, 24);
    const Example example = exampleOf(kind(), small);
    picture_->setPixmap(
        thumbnailOf(curate(example.cells(), example.choices), pictureSize, devicePixelRatioF()));
}

} // namespace prunescope::ui
