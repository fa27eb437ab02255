#pragma once

#include "core/base/estimate.h"
#include "core/base/row_sample.h"
#include "core/table/table.h"

#include <span>
#include <stop_token>
#include <vector>

namespace prunescope {

/// The model sees (y − offset) / scale, where y is the input x or, with a logShift, ln(x + logShift).
struct ColumnScale {
    QString name;
    double offset = 0;
    double scale = 1;
    double step = 0; ///< δ: the smallest gap between two distinct values of y
    std::optional<double> logShift{};

    double standardised(double number) const {
        return ((logShift ? std::log(number + *logShift) : number) - offset) / scale;
    }
    /// Back in the input's units. Under a logarithm that is the median, and a standard deviation to first
    /// order.
    Estimate restored(Estimate seen) const;
};

/// The numbers that a model trains on, and how they come from its table. A saved run keeps all but the
/// values, since its weights mean nothing under other choices.
struct Dataset {
    static constexpr Index mostShown = 5000;

    Index rows = 0;
    std::vector<ColumnScale> columns{};
    /// The places in `values` of the cells that are kept from the model, to score it on. They rise.
    std::vector<Index> heldOut{};
    RowSample shown{}; ///< the rows that the window follows while the model trains
    /// The rows that a long table's training begins on, starting with the shown ones. A short table has none.
    std::vector<Index> sample{};
    std::vector<double> values{}; ///< column after column, with NaN in a cell that is missing or held out
};

/// Cells that are laid out as Dataset::values is, back in the input's units.
Table restoredTable(std::span<const double> cells, const std::vector<ColumnScale>& scales);

/// Of each column about 0, over its cells that are not missing.
std::vector<double> columnVariances(const Dataset& data);

/// Throws InputError unless at least two columns are in use, and says what became of the others.
void requireTrainable(const Table& table);

/// Centres each used column. With `standardise` each gets variance 1; without, or if they are pixels, all
/// share one scale that makes the mean variance 1, because the priors expect numbers of that size.
///
/// `holdout` is the share of the cells to hold out. They are the same for every seed, so that runs can be
/// compared.
Dataset prepareDataset(const Table& table, bool standardise, double holdout = 0,
                       const std::stop_token& stop = {});

/// Sets the values, from the table and the dataset's other members.
void fillValues(Dataset& data, const Table& table);

} // namespace prunescope
