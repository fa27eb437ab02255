#include "ui/panels/weights_panel.h"

#include "core/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"
#include "ui/charts/plot.h"
#include "ui/panels/colouring.h"
#include "ui/panels/pixels.h"

namespace prunescope::ui {

WeightsPanel::WeightsPanel(Workspace& workspace, For tables)
    : PlotPanel(
          workspace, "Outgoing weights", {},
          "What each hidden unit adds to the columns. All units share one colour scale, so one that is off "
          "is blank. If the columns are pixels, give the image size under “Table…” to see pictures."),
      tables_(tables) {
    withHelp(this, "lococode.md#pictures");
}

Figure WeightsPanel::makeFigure(const Frame& frame) {
    const std::vector<Wiring> units = frame.model->wiring();
    // That of the larger units, but not of the one largest, which would leave the rest pale.
    std::vector<double> extents{0.1}; // so that when every weight has gone, none looks strong
    for (const Index unit : frame.record.liveUnits()) {
        extents.push_back(std::max(0.1, extentOf(units[unit].outgoing)));
    }
    const double extent = quantileOf(extents, 0.8);
    const auto& image = workspace().table().image;
    explainWithLegend(QString(image ? "Each tile is a unit." : "Each upright strip is a unit.") + "&nbsp; " +
                      legendEntry(u'■', theme().accent, "positive") + "&nbsp; " +
                      legendEntry(u'■', theme().negative, "negative"));
    return image ? tiles(frame, units, *image, extent) : heatMap(units, extent);
}

Figure WeightsPanel::tiles(const Frame& frame, const std::vector<Wiring>& units, ImageSize size,
                           double extent) const {
    const Pixels pixels(workspace().table(), size);
    const Tiling tiling(std::ssize(units), pixels.size(), plot().room());
    Figure figure = plot().blankFigure(tiling.bounds());
    for (Index unit = 0; unit < std::ssize(units); ++unit) {
        Picture tile = pixels.weights(units[unit].outgoing, tiling.placeOf(unit), extent);
        const QColor plain = frame.record.unitInUse[unit] ? theme().quietText : theme().grid;
        tile.outline = unit == workspace().selection().unit ? theme().selected : plain;
        tile.label = QString::number(unit + 1);
        tile.name = "unit " + tile.label;
        figure.pictures.push_back(std::move(tile));
    }
    return figure;
}

Figure WeightsPanel::heatMap(const std::vector<Wiring>& units, double extent) const {
    const auto count = static_cast<double>(units.size());
    QStringList names;
    Picture map{.place = {}, .width = std::ssize(units), .range = {-extent, extent}, .name = "weight"};
    for (const Column* column : workspace().table().withRole(Role::Used)) {
        for (const Wiring& unit : units) {
            map.values.push_back(unit.outgoing[names.size()].value);
        }
        names << column->name;
    }
    const auto lanes = static_cast<double>(names.size());
    map.place = {0.5, -lanes - 0.5, count, lanes};
    Figure figure = plot().blankFigure({"Unit", {0.5, count + 0.5}, Axis::Scale::Whole},
                                       namedLanes({}, names, std::max(16, plot().room().width() / 18)));
    figure.pictures = {map};
    if (const auto unit = workspace().selection().unit) {
        figure.layers = {
            outlineOf({static_cast<double>(*unit) + 0.5, map.place.top(), 1, lanes}, theme().selected)};
    }
    return figure;
}

std::optional<PlotPanel::Hit> WeightsPanel::hitAt(const Frame& frame, QPointF value) const {
    const auto spot = plot().figure().pictureAt(value);
    if (!spot) {
        return std::nullopt;
    }
    const Table& table = workspace().table();
    const Index units = plot().figure().pictures[spot->picture].width; // in a heat map
    const Index unit = table.image ? spot->picture : spot->cell % units;
    const Column* column = table.image ? Pixels(table, *table.image).columns()[spot->cell]
                                       : table.withRole(Role::Used)[spot->cell / units];
    return Hit{.text = QString("Unit %1: ").arg(unit + 1) +
                       (frame.record.unitInUse[unit] ? "in use" : "off") + "\nWeight " +
                       significantText(spot->value) + " to " + column->name,
               .unit = unit};
}

} // namespace prunescope::ui
