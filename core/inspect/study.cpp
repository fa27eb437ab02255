#include "core/inspect/study.h"

#include "core/analyse/verdict.h"
#include "core/base/text.h"
#include "core/table/table.h"

#include <cmath>

namespace prunescope {
namespace {

Portrait portraitOf(Index unit, std::shared_ptr<const Frame> frame) {
    const Snapshot& model = *frame->model;
    return {std::move(frame), model.wiring()[unit], model.activity({&unit, 1}).front(), model.prices()[unit]};
}

QString servedRowsText(std::span<const Index> rows) {
    constexpr Index mostNamed = 8;
    if (std::ssize(rows) <= mostNamed) {
        return "It serves only " + numberedText("row", rows) + '.';
    }
    return "It serves only " + countText(std::ssize(rows), "row") + ", above all " +
           numberedText("row", rows.first(mostNamed)) + '.';
}

} // namespace

std::vector<Index> UnitStudy::strongestSources() const {
    std::vector<double> pulls(atWork().wiring.incoming.size());
    std::vector<Index> ids;
    for (const SourceEstimate& source : atWork().frame->sources) {
        pulls[source.id] = std::abs(atWork().wiring.incoming[source.id].value) * statisticsOf(source.mean).sd;
        ids.push_back(source.id);
    }
    std::ranges::stable_sort(ids, std::greater{}, [&](Index id) { return pulls[id]; });
    return ids;
}

QString UnitStudy::stateText() const {
    return loss ? capitalised(toText(loss->event.how())) + " at iteration " + fixedText(loss->event.iteration)
                : "In use";
}

QString UnitStudy::storyText(const Table& table) const {
    if (loss) {
        return loss->fate.text();
    }
    const QString share =
        "Its share of the output is " + percentText(now.frame->record.unitShare[unit]) + '.';
    std::vector<Index> rows = servedRows;
    std::ranges::transform(rows, rows.begin(), [&](Index row) { return table.rowNumber(row) - 1; });
    return rows.empty() ? share : servedRowsText(rows) + ' ' + share;
}

QString UnitStudy::priceText() const {
    const auto text = [this](double cost) { return costText(cost, now.frame->record.method); };
    const QString paid = text(atWork().price.paid) + now.frame->record.spec().costUnit;
    const QString saved = text(atWork().price.saved);
    const Index sample = atWork().frame->record.sampleRows;
    const QString scale = sample > 0 ? " That is on a sample of " + countText(sample, "row") + '.' : "";
    if (loss) {
        const bool inWarmUp = atWork().frame->record.stage <= Stage::Grace;
        return "When last healthy (iteration " + fixedText(atWork().iteration()) +
               (inWarmUp ? ", warming up" : "") + ") it cost " + paid + " and saved " + saved + '.' + scale +
               " Now it costs " + text(now.price.paid) + " and saves " + text(now.price.saved) + '.';
    }
    return "Its weights cost " + paid + ". It saves " + saved +
           ": the fit that is lost without it, before any retraining." + scale;
}

UnitStudy studyUnit(Index unit, std::shared_ptr<const Frame> frame, const Past& past, const Archive& archive,
                    const Appraisal* appraisal) {
    UnitStudy study{unit, portraitOf(unit, std::move(frame))};
    const Frame& now = *study.now.frame;
    if (const auto off = past.wentOff(unit)) {
        const auto& [iteration, model] = archive.momentOf(*off, off->lastHealthy);
        const Record& record = past.records[std::min(iteration, now.record.iteration)];
        study.loss = {*off, portraitOf(unit, std::make_shared<const Frame>(model->frame(record))),
                      fateOf(*off, archive, now)};
    } else if (appraisal) {
        study.now.price = appraisal->prices[unit];
        study.servedRows = appraisal->servedRows[unit];
    } else if (now.rows.isWhole()) {
        study.servedRows = rowsServedBy(*now.model, unit);
    }
    return study;
}

} // namespace prunescope
