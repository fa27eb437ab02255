#include "ui/panels/source_lanes_panel.h"

#include "ui/theme.h"

namespace prunescope::ui {

QColor SourceLanesPanel::colourOf(const SourceEstimate& source) const {
    if (source.id == workspace().selection().source) {
        return theme().selected;
    }
    return source.inUse ? theme().accent : theme().off;
}

Selection SourceLanesPanel::stepped(const Frame& frame, int direction) const {
    Selection selection = workspace().selection();
    const auto place = selection.source ? std::optional(frame.placeOf(*selection.source)) : std::nullopt;
    selection.source = frame.sources[neighbour(place, direction, std::ssize(frame.sources))].id;
    return selection;
}

} // namespace prunescope::ui
