#include "ui/panels/source_map_panel.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"

#include <QComboBox>
#include <QHBoxLayout>

#include <algorithm>
#include <numeric>

namespace prunescope::ui {
namespace {

QComboBox* addChoice(QHBoxLayout& row, const QString& label, const char* name, int stretch) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(1);
    row.addWidget(makeLabel(label, "quiet"));
    row.addWidget(box, stretch);
    return box;
}

} // namespace

Axis sourceAxis(const Frame& frame, Index place) {
    if (place == std::ssize(frame.sources)) {
        return {"Row", roundedOut({0, static_cast<double>(frame.rows.step() * frame.rows.size())}),
                Axis::Scale::Whole};
    }
    const SourceEstimate& source = frame.sources[place];
    Range range{0, 0};
    for (std::size_t i = 0; i < source.mean.size(); ++i) {
        range = {std::min(range.low, source.mean[i] - source.sd[i]),
                 std::max(range.high, source.mean[i] + source.sd[i])};
    }
    return {capitalised(frame.sourceName(place)) + (source.inUse ? "" : " (unused)"), roundedOut(range)};
}

double onSourceAxis(const Frame& frame, Index place, Index frameRow) {
    return place == std::ssize(frame.sources) ? static_cast<double>(frame.rows[frameRow] + 1)
                                              : frame.sources[place].mean[frameRow];
}

SourceMapPanel::SourceMapPanel(Workspace& workspace) : PlotPanel(workspace, {}, {}, {}) {
    withHelp(this, "results.md#the-map-and-the-traces");
    auto* choices = new QHBoxLayout;
    choices->setSpacing(5);
    across_ = addChoice(*choices, "Across", "mapAcross", 0);
    up_ = addChoice(*choices, "Up", "mapUp", 0);
    colourBy_ = addChoice(*choices, "Colour", "mapColour", 1);
    QPushButton* mark = makeButton(
        "Mark", "markRows",
        "Drag a box round some rows, to export them or leave them out. Shift and drag does it too.", "tab");
    mark->setCheckable(true);
    choices->addWidget(asShy(mark));
    addAbovePlot(choices);
    plot().allowFraming(false);
    connect(mark, &QPushButton::toggled, &plot(), &Plot::allowFraming);
    connect(&plot(), &Plot::framed, this, &SourceMapPanel::markRowsIn);

    for (const QComboBox* box : {across_, up_}) {
        connect(box, &QComboBox::activated, this, [this] {
            axesChosen_ = true;
            plot().resetZoom();
        });
    }
    connect(colourBy_, &QComboBox::currentIndexChanged, this, [this, &workspace](int entry) {
        workspace.setMapColour({entry > 0 ? std::optional<Index>(entry - 1) : std::nullopt});
        colouring_.reset();
        refresh();
    });
    QPushButton* separate = makeButton("Separate sources", "separate",
                                       "The sources are fixed only up to a rotation. Once the run has "
                                       "settled, this finds the one that makes them independent.",
                                       "link");
    header().addWidget(separate);
    workspace.followMethod(this, [this, separate](const MethodSpec& method) {
        retitle(QString("Map of the %1s").arg(method.source));
        setSymbols(method.mapHelp);
        separate->setVisible(!method.isAutoencoder);
    });
    connect(separate, &QPushButton::clicked, &workspace, &Workspace::separate);
    const auto offerSeparation = [separate, &workspace] {
        setEnabledInPlace(separate, workspace.branch().canSeparate());
    };
    connect(&workspace, &Workspace::stateChanged, this, offerSeparation);
    offerSeparation();
    connect(&workspace, &Workspace::tableChanged, this, &SourceMapPanel::offerColumns);
    offerColumns();
}

QString SourceMapPanel::key() const {
    return colourBy_->currentIndex() > 0 ? "&nbsp; (" + colourBy_->currentText().toHtmlEscaped() + ')' : "";
}

void SourceMapPanel::offerColumns() {
    const auto& columns = workspace().table().columns;
    QStringList names{"none"};
    std::ranges::transform(columns, std::back_inserter(names), &Column::name);
    const auto isGrouping = [](const Column& column) {
        return column.role == Role::Label && Colouring::fewValuesOf(column) > 1;
    };
    // A name such as "species" is a better guess than the first of the study's bookkeeping.
    static const QRegularExpression grouping("species|class|digit|group|type|kind|label|category",
                                             QRegularExpression::CaseInsensitiveOption);
    auto first = std::ranges::find_if(columns, [&](const Column& column) {
        return column.name.contains(grouping) && column.role == Role::Label;
    });
    first = first == columns.end() ? std::ranges::find_if(columns, isGrouping) : first;
    first = first == columns.end() ? std::ranges::find(columns, Role::Used, &Column::role) : first;

    const QSignalBlocker quiet(colourBy_);
    colourBy_->clear();
    colourBy_->addItems(names);
    const MapColour colour = workspace().mapColour().value_or(MapColour{first - columns.begin()});
    colourBy_->setCurrentIndex(static_cast<int>(colour.column.value_or(-1)) + 1);
    colouring_.reset();
    axesChosen_ = false;
}

void SourceMapPanel::offerSources(const Frame& frame) {
    const auto count = static_cast<int>(frame.sources.size());
    if (across_->count() != count) {
        axesChosen_ = false;
        for (QComboBox* box : {across_, up_}) {
            box->clear();
            for (int number = 1; number <= count; ++number) {
                box->addItem(QString::number(number));
            }
        }
        up_->addItem("row");
    }
    if (!axesChosen_) {
        std::vector<int> places(count);
        std::ranges::iota(places, 0);
        std::ranges::stable_sort(places, std::greater{},
                                 [&](int place) { return frame.sources[place].inUse; });
        across_->setCurrentIndex(places.front());
        // One source alone would make a flat line, so the rows spread it out.
        up_->setCurrentIndex(count == 1 || frame.record.sourcesInUse() == 1 ? count : places[1]);
    }
    // A source picked elsewhere comes onto the map.
    const auto picked = workspace().selection().source;
    if (picked && picked != pickedSource_) {
        const auto place = static_cast<int>(frame.placeOf(*picked));
        if (place != across_->currentIndex() && place != up_->currentIndex()) {
            up_->setCurrentIndex(place);
            axesChosen_ = true;
        }
    }
    pickedSource_ = picked;
}

std::vector<Index> SourceMapPanel::dottedRows(const Frame& frame) const {
    constexpr Index farthest = 50;
    const RowSample dotted = usualDots(frame);
    std::vector<Index> rows;
    std::vector<std::pair<double, Index>> skipped; // with the square of how far out each lies
    for (Index i = 0; i < std::ssize(frame.sources.front().mean); ++i) {
        if (!workspace().branch().yardstick().hasCellsIn(frame.rows[i])) {
            continue; // nothing places it, so it would sit at the origin
        }
        if (dotted.holds(i)) {
            rows.push_back(i);
            continue;
        }
        double square = 0;
        for (const Index place : {across_->currentIndex(), up_->currentIndex()}) {
            square += place < std::ssize(frame.sources) ? std::pow(frame.sources[place].mean[i], 2) : 0;
        }
        skipped.emplace_back(square, i);
    }
    // Outliers are what people mark, so thinning must not hide them.
    const auto end = skipped.begin() + std::min(farthest, std::ssize(skipped));
    std::ranges::nth_element(skipped, end, std::greater{});
    std::transform(skipped.begin(), end, std::back_inserter(rows),
                   [](const auto& each) { return each.second; });
    return rows;
}

RowSample SourceMapPanel::usualDots(const Frame& frame) const {
    // Qt Charts makes an item of every dot, so a moving map gets fewer than a finished one.
    const Index most = frame.stop ? 2500 : 1250;
    return {frame.rows.size(), isUnabridged() ? frame.rows.size() : most};
}

QPointF SourceMapPanel::placeOf(const Frame& frame, Index frameRow) const {
    return {onSourceAxis(frame, across_->currentIndex(), frameRow),
            onSourceAxis(frame, up_->currentIndex(), frameRow)};
}

void SourceMapPanel::markRowsIn(const QRectF& values) {
    if (workspace().frame() == nullptr) {
        return;
    }
    const Frame& frame = workspace().branch().fullestFrame();
    if (!frame.rows.isWhole()) {
        emit workspace().failed("This view holds only some of the table’s rows. Stop the run or let it end, "
                                "and mark rows in its last view.");
        return;
    }
    std::vector<Index> rows;
    for (Index row = 0; row < workspace().table().rows; ++row) {
        if (values.contains(placeOf(frame, row))) {
            rows.push_back(row);
        }
    }
    workspace().markRows(std::move(rows));
}

Figure SourceMapPanel::makeFigure(const Frame& frame) {
    offerSources(frame);
    const Table& table = workspace().table();
    if (!colouring_ || colouring_->rows() != frame.rows) {
        const int column = colourBy_->currentIndex() - 1;
        colouring_.emplace(column < 0 ? nullptr : &table.columns[column], frame.rows);
    }
    const Colouring& colouring = *colouring_;
    const Index rows = std::ssize(frame.sources.front().mean);
    std::vector<Dots> classes = colouring.layers(dotSize() + (rows > 500 ? 0.5 : 1.5));
    Dots marked{{}, Qt::transparent, 8, Dots::Shape::Circle, theme().selected};
    for (const Index i : dottedRows(frame)) {
        classes[colouring.classOf(i)].points << placeOf(frame, i);
        if (std::ranges::binary_search(workspace().markedRows(), frame.rows[i])) {
            marked.points << placeOf(frame, i);
        }
    }
    Dots ring = ringAround({});
    if (const auto row = workspace().selection().row) {
        if (const Frame& fullest = workspace().branch().fullestFrame(); fullest.rows.holds(*row)) {
            ring.points << placeOf(fullest, fullest.rows.placeOf(*row));
        }
    }

    const Index thinning = usualDots(frame).step() * frame.rows.step();
    explain(thinning == 1 ? QString("Each dot is a row, placed by its %1s.").arg(frame.record.spec().source)
                          : "A dot for one row in " + fixedText(static_cast<double>(thinning)) +
                                (frame.rows.isWhole() ? ", and for the farthest." : "."));
    // A lesson hides the list that names the colours' column.
    const QString name = colourBy_->isVisibleTo(this) || isForAPage() ? QString() : key();
    const int room = plot().width() * (isForAPage() ? 3 : 1) - fontMetrics().horizontalAdvance(name);
    showLegend(colouring.legend(fontMetrics(), room) + name);
    Figure figure = plot().blankFigure(sourceAxis(frame, across_->currentIndex()),
                                       sourceAxis(frame, up_->currentIndex()));
    figure.layers.assign(classes.begin(), classes.end());
    figure.layers.insert(figure.layers.end(), {marked, ring});
    return figure;
}

std::optional<PlotPanel::Hit> SourceMapPanel::hitAt(const Frame& frame, QPointF value) const {
    std::optional<Index> found;
    double nearest = reach;
    for (const Index i : dottedRows(frame)) {
        if (const double distance = plot().pixelsBetween(value, placeOf(frame, i)); distance < nearest) {
            nearest = distance;
            found = i;
        }
    }
    if (!found) {
        return std::nullopt;
    }
    const Index row = frame.rows[*found];
    QStringList lines{rowText(workspace().table(), row)};
    if (colourBy_->currentIndex() > 0) {
        const Column& column = workspace().table().columns[colourBy_->currentIndex() - 1];
        if (!lines.front().contains('\n' + column.name + ": ")) {
            lines << column.name + ": " +
                         (column.text(row).isEmpty() ? "missing" : column.text(row).left(40));
        }
    }
    return Hit{lines.join('\n'), workspace().selection().withRow(row)};
}

Selection SourceMapPanel::stepped(const Frame& frame, int direction) const {
    const Selection selection = workspace().selection();
    const auto current = selection.row ? std::optional(frame.rows.placeOf(*selection.row)) : std::nullopt;
    return selection.withRow(frame.rows[neighbour(current, direction, frame.rows.size())]);
}

} // namespace prunescope::ui
