#include "ui/panels/variance_panel.h"

#include "core/base/text.h"
#include "ui/charts/plot.h"

#include <algorithm>

namespace prunescope::ui {
namespace {

struct Wording {
    QString name;
    QString quantity;
    QString symbols;
};

Wording wordingOf(Part part, const MethodSpec& method) {
    const std::array all{
        Wording{"Hidden units", method.strength, method.strengthHelp + QString(' ') + method.inUseHelp},
        Wording{"Sources", "Source variance",
                "A source’s variance is exp(2 v_s), that of its learnt prior. It is in use while its values "
                "stand "
                "out of their own uncertainty: var(s̄) / mean(s̃) > 0.1."},
        Wording{
            "Noise", "Noise variance",
            "A column’s noise variance is exp(2 v_x), rounding included, after the column is standardised."}};
    return all.at(static_cast<std::size_t>(part));
}

} // namespace

VariancePanel::VariancePanel(Workspace& workspace, QString titleEnd)
    : PlotPanel(workspace, {}, {}, {}), titleEnd_(std::move(titleEnd)) {
    connect(&workspace, &Workspace::viewChanged, this, [this] {
        if (std::exchange(zoomedPart_, part()) != part() && plot().isZoomed()) {
            plot().resetZoom();
        }
    });
}

void VariancePanel::followPart() {
    retitle(wordingOf(part(), workspace().method()).name + (' ' + titleEnd_));
    setSymbols(wordingOf(part(), workspace().method()).symbols);
}

Axis VariancePanel::varianceAxis(Range range) const {
    const Range least =
        part() == Part::Unit ? Range{workspace().method().faintestStrength, 10} : Range{0.1, 1};
    return logAxis(wordingOf(part(), workspace().method()).quantity,
                   {std::min(range.low / 2, least.low), std::max(range.high, least.high)});
}

std::optional<Index> VariancePanel::selected() const {
    const Selection selection = workspace().selection();
    return std::array<std::optional<Index>, 3>{selection.unit, selection.source}.at(
        static_cast<std::size_t>(part()));
}

QString VariancePanel::nameOf(Index index) const {
    if (part() == Part::Column) {
        const auto columns = workspace().table().withRole(Role::Used);
        return columns[index * Record::columnStep(std::ssize(columns))]->name;
    }
    return part() == Part::Unit ? QString("Unit %1").arg(index + 1)
                                : QString("Source %1").arg(workspace().frame()->placeOf(index) + 1);
}

PlotPanel::Hit VariancePanel::hitOn(Index index, const Record& at) const {
    Hit hit{nameOf(index)};
    const auto off = workspace().past().wentOff(index, part());
    if (part() != Part::Column) {
        hit.text +=
            off ? ": " + toText(off->how()) + " at iteration " + fixedText(off->iteration) : ": in use";
    }
    hit.text += QString("\n") + wordingOf(part(), workspace().method()).quantity + ' ' +
                significantText(at.variances(part())[index]) + " at iteration " + fixedText(at.iteration);
    if (part() == Part::Unit) {
        hit.unit = index;
        hit.text += off && index == selected() ? "\nClick again to rewind to it" : "";
    } else if (part() == Part::Source) {
        hit.selection = workspace().selection().withSource(index);
    }
    return hit;
}

Selection VariancePanel::stepped(const Frame& frame, int direction) const {
    return part() == Part::Source ? steppedSource(frame, direction) : PlotPanel::stepped(frame, direction);
}

QString newsOf(const Event& event, const Frame& frame) {
    const bool isUnit = event.part == Part::Unit;
    return QString(isUnit ? "unit %1 " : "source %1 ")
               .arg((isUnit ? event.index : frame.placeOf(event.index)) + 1) +
           toText(event.how());
}

} // namespace prunescope::ui
