#include "ui/analysis/weights_page.h"

#include "core/analyse/mapping.h"
#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/charts/thinning.h"
#include "ui/panels/pixels.h"
#include "ui/panels/weights_panel.h"

#include <QBoxLayout>

namespace prunescope::ui {
namespace {

Axis unitLanes(const std::vector<Index>& units) {
    QStringList names;
    std::ranges::transform(units, std::back_inserter(names),
                           [](Index unit) { return QString::number(unit + 1); });
    return names.empty() ? Axis{"Unit", lanes(0), Axis::Scale::Lanes} : namedLanes("Unit", names);
}

} // namespace

WeightsPage::WeightsPage(Workspace& workspace) : Page(workspace) {
    auto* top = new QHBoxLayout;
    auto* bottom = new QHBoxLayout;
    auto* both = new QVBoxLayout(this);
    both->setContentsMargins({});
    both->setSpacing(8);
    both->addLayout(top, 11);
    both->addLayout(bottom, 9);
    rows_ = new PagePlot(
        workspace, "reconstructions", "Rows and their reconstructions",
        "Evenly spaced rows, and the picked one, each above what the network makes of it. A tinted pixel is "
        "missing.",
        [this](PagePlot& panel, const Frame& frame) {
            const auto& image = this->workspace().table().image;
            return image ? rowsFigure(panel, frame, *image) : Figure();
        },
        [this](const PagePlot& panel, const Frame&, QPointF value) {
            const auto spot = panel.plot().figure().pictureAt(value);
            if (!spot) {
                return PagePlot::Hit();
            }
            return PagePlot::Hit{rowText(this->workspace().table(), pictureRows_[spot->picture]),
                                 this->workspace().selection().withRow(pictureRows_[spot->picture])};
        });
    top->addWidget(named(new WeightsPanel(workspace, WeightsPanel::For::AnyTable), "weights"), 3);
    top->addWidget(rows_, 2);
    rows_->showOnlyIf([&workspace] { return workspace.table().image.has_value(); });
    withHelp(this, "lococode.md#the-three-claims");
    withHelp(rows_, "lococode.md#pictures");
    addClaims(*bottom);
}

void WeightsPage::addClaims(QBoxLayout& layout) {
    layout.addWidget(
        new PagePlot(workspace(), "few", {}, "The first claim: the penalty leaves few component functions.",
                     [this](PagePlot& panel, const Frame& frame) { return fewFigure(panel, frame); }),
        1);
    layout.addWidget(new PagePlot(
                         workspace(), "common", {},
                         "The second claim: each component function serves many outputs. Its reach is 1 / "
                         "Σ_k (w_ki / ‖W_i‖)⁴. Measurements bear this out only in part, since a network with "
                         "no penalty reaches as far.",
                         [this](PagePlot& panel, const Frame& frame) { return commonFigure(panel, frame); },
                         [this](const PagePlot&, const Frame& frame, QPointF value) {
                             const Components& now = components(frame);
                             if (now.units.empty()) {
                                 return PagePlot::Hit();
                             }
                             const Index lane = laneAt(value.y(), now.units.size());
                             return PagePlot::Hit{.text =
                                                      QString("Unit %1\nReach ").arg(now.units[lane] + 1) +
                                                      fixedText(now.reaches[lane], 1),
                                                  .unit = now.units[lane]};
                         }),
                     1);
    layout.addWidget(new PagePlot(
                         workspace(), "overlaps", {},
                         "The third claim: the component functions are separate. The overlap of two units is "
                         "Σ_k |w_ki| |w_kj| / (‖W_i‖ ‖W_j‖), from 0 to 1, whatever the weights’ signs. It is "
                         "what LOCOCODE’s T2 punishes.",
                         [this](PagePlot& panel, const Frame& frame) { return separateFigure(panel, frame); },
                         [this](const PagePlot& panel, const Frame& frame, QPointF value) {
                             const auto spot = panel.plot().figure().pictureAt(value);
                             if (!spot) {
                                 return PagePlot::Hit();
                             }
                             const Components& now = components(frame);
                             const auto [one, other] = std::div(spot->cell, std::ssize(now.units));
                             return PagePlot::Hit{capitalised(numberedText(
                                                      "unit", std::array{now.units[one], now.units[other]})) +
                                                  "\nOverlap " + fixedText(spot->value, 2)};
                         }),
                     1);
}

const Components& WeightsPage::components(const Frame& frame) {
    return components_.get(frame, [&] { return componentsOf(frame.model->wiring(), frame.record); });
}

Figure WeightsPage::rowsFigure(PagePlot& panel, const Frame& frame, ImageSize size) {
    constexpr Index across = 6;
    const Pixels pixels(workspace().table(), size);
    const RowSample pictured(frame.rows.size(),
                             across *
                                 (panel.plot().room().height() > 0.75 * panel.plot().room().width() ? 2 : 1));
    const Index count = pictured.size();
    const Tiling tiling(2 * across * piecesOf(count, across), pixels.size(), across);
    Figure figure = panel.plot().blankFigure(tiling.bounds());
    const Mapping mapping(frame);
    const auto picked = workspace().selection().row;
    std::vector<double> cells;
    pictureRows_.clear();
    for (Index i = 0; i < count; ++i) {
        const FrameRows sample(frame, {i == 0 && picked ? frame.rows.placeOf(*picked) : pictured[i]});
        const Index row = sample.tableRow(0);
        const Eigen::MatrixXd made = mapping(sample.sources());
        const auto asRead = [row](const Column& column) { return column.numbers[row]; };
        const auto add = [&](Index line, const QString& label, const std::function<double(Index)>& valueOf) {
            figure.pictures.push_back({tiling.placeOf((i / across * 2 + line) * across + i % across),
                                       size.width,
                                       pixels.values(valueOf, asRead),
                                       {},
                                       Picture::Shading::Ink,
                                       row == picked ? theme().selected : theme().off,
                                       label,
                                       (line == 0 ? "row " : "reconstruction ") +
                                           QString::number(workspace().table().rowNumber(row))});
            pictureRows_.push_back(row);
        };
        add(0, fixedText(static_cast<double>(workspace().table().rowNumber(row))),
            [&](Index k) { return asRead(*yardstick().columns[k]); });
        std::ranges::copy_if(figure.pictures.back().values, std::back_inserter(cells),
                             [](double cell) { return !std::isnan(cell); });
        add(1, "↓", [&](Index k) { return yardstick().restored(made(0, k), k); });
    }
    const Range range = cells.empty() ? Range() : Range{quantileOf(cells, 0.02), quantileOf(cells, 1)};
    for (Picture& picture : figure.pictures) {
        picture.range = {range.low, range.span() > 0 ? range.high : range.low + 1};
    }
    panel.explain("Above: a row. Below: the network’s copy of it.");
    return figure;
}

Figure WeightsPage::fewFigure(PagePlot& panel, const Frame& frame) const {
    const auto records = workspace().past().records;
    panel.retitle("Few: " + countText(frame.record.unitsInUse(), "unit") + " in use");
    panel.explain("Units that do too little are switched off.");
    Figure figure = panel.plot().blankFigure(
        PagePlot::iterationAxis(frame),
        {"Units in use", roundedOut({0, static_cast<double>(frame.record.units())}), Axis::Scale::Whole});
    figure.layers = {Line{thinned(std::ssize(records), figure.x.range, panel.lineBuckets(),
                                  [&](Index i) { return static_cast<double>(records[i].unitsInUse()); }),
                          theme().accent, 2, "units"}};
    return figure;
}

Figure WeightsPage::commonFigure(PagePlot& panel, const Frame& frame) {
    const Components& now = components(frame);
    panel.retitle("Common: reach " + (now.units.empty() ? "–" : fixedText(now.meanReach, 1)));
    panel.explain("About how many columns each unit serves.");
    Area bars{{}, {}, theme().accent};
    Area picked{{}, {}, theme().selected};
    double farthest = 5;
    for (Index lane = 0; lane < std::ssize(now.units); ++lane) {
        addBar(now.units[lane] == workspace().selection().unit ? picked : bars, lane, 0, now.reaches[lane]);
        farthest = std::max(farthest, now.reaches[lane]);
    }
    Figure figure =
        panel.plot().blankFigure({"Reach", {0, 5 * std::ceil(farthest / 5 + 0.1)}}, unitLanes(now.units));
    figure.layers = {called("reach", bars), called("reach", picked)};
    return figure;
}

Figure WeightsPage::separateFigure(PagePlot& panel, const Frame& frame) {
    const Components& now = components(frame);
    const auto count = static_cast<double>(now.units.size());
    panel.retitle("Separate: overlap " + (now.units.size() < 2 ? "–" : fixedText(now.meanOverlap, 2)));
    panel.explain("Strong colour: two units share columns.");
    const Axis up = unitLanes(now.units);
    Axis across{"Unit", {0.5, std::max(1.0, count) + 0.5}, Axis::Scale::Whole};
    across.labelOf = [names = up.names](double place) { return names.value(std::llround(place) - 1); };
    Figure figure = panel.plot().blankFigure(across, up);
    if (!now.units.empty()) {
        figure.pictures = {{{0.5, -count - 0.5, count, count}, std::ssize(now.units), now.overlaps, {-1, 1}}};
        figure.pictures.front().name = "overlap";
    }
    return figure;
}

} // namespace prunescope::ui
