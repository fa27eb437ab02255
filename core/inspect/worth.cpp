#include "core/inspect/worth.h"

#include <algorithm>
#include <numeric>

namespace prunescope {

std::vector<Index> rowsServedBy(const Snapshot& model, Index unit) {
    std::vector<float> apart = model.activity({&unit, 1}).front().output;
    std::vector<Index> rows(apart.size());
    std::ranges::iota(rows, 0);
    const auto valueOf = [&](Index row) { return apart[row]; };
    const auto middle = rows.begin() + std::ssize(rows) / 2;
    std::ranges::nth_element(rows, middle, {}, valueOf);
    std::ranges::transform(apart, apart.begin(),
                           [median = apart[*middle]](float h) { return (h - median) * (h - median); });
    const double total = std::accumulate(apart.begin(), apart.end(), 0.0);

    const Index few = piecesOf(std::ssize(rows), 50);
    std::ranges::partial_sort(rows, rows.begin() + few, std::greater{}, valueOf);
    std::vector<Index> served;
    double held = 0;
    for (const Index row : std::span(rows).first(few)) {
        served.push_back(row);
        held += apart[row];
        if (held > 0.9 * total) {
            return served;
        }
    }
    return {};
}

Appraisal appraise(const Snapshot& model, const Record& record) {
    Appraisal appraisal{model.prices()};
    for (Index unit = 0; unit < record.units(); ++unit) {

        appraisal.servedRows.push_back(record.unitInUse[unit] ? rowsServedBy(model, unit)
                                                              : std::vector<Index>());
    }
    return appraisal;
}

} // namespace prunescope
