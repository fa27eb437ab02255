#pragma once

#include "core/base/bump.h"
#include "core/base/estimate.h"
#include "core/base/margins.h"
#include "core/base/row_sample.h"
#include "core/model/record.h"

#include <QString>

#include <memory>
#include <span>

namespace prunescope {

class Snapshot;

enum class StopReason { Converged, IterationLimit, Interrupted };

struct SourceEstimate {
    Index id = 0; ///< its place in Record::sourceInUse
    bool inUse = true;
    double relevance = 0;
    std::vector<double> mean{}; ///< one for each of the frame's rows
    std::vector<double> sd{};
    std::vector<Bump> prior{}; ///< the density that the model has learnt for it

    double density(double value) const;
};

struct CountRange {
    Index fewest = 0;
    Index most = 0;
};

/// How far a run's good attempts agree.
struct Agreement {
    Index goodAttempts = 0;
    CountRange units;
    CountRange sources;
};

/// A try, against its control: the same training from the same start, without the user's change.
struct Comparison {
    Estimate costChange;            ///< in the fair cost; above 0, the try is the worse
    std::vector<bool> controlUnits; ///< those in use
    bool bothSettled = true;
};

/// One moment of a run, for any method. It is never changed once made, so threads may share it.
struct Frame {
    Record record;
    std::shared_ptr<const Snapshot> model{}; ///< that it was made from
    bool prunes = true;
    std::optional<StopReason> stop{};
    RowSample rows{}; ///< those of the table that it holds
    /// Users see them numbered in this order. In a run's last frame the most relevant come first.
    std::vector<SourceEstimate> sources{};
    std::vector<double> noise{}; ///< each column's, as a share of its standard deviation, from 0 to 1
    double unexplained = 0;      ///< the noise's share of all the columns' variance
    Margins margins{};

    Index attempt = 0; ///< which of the run's attempts this is
    Index attempts = 1;
    Index attemptsFinished = 0;           ///< counted only when there are several
    std::optional<Agreement> agreement{}; ///< once restarts have finished

    bool awaitsControl = false; ///< this is a try that has ended, and its control has not
    std::optional<Comparison> comparison{};

    /// Where the source with this id stands in `sources`.
    Index placeOf(Index id) const {
        return std::ranges::find(sources, id, &SourceEstimate::id) - sources.begin();
    }

    /// "source 3" or "code 3", for the one at this place.
    QString sourceName(Index place) const {
        return record.spec().source + (' ' + QString::number(place + 1));
    }

    /// Sets `noise` and `unexplained`, from each column's noise variance and its whole variance.
    void setNoise(std::span<const double> noiseVariances, std::span<const double> variances);

    /// In the order of `sources`.
    std::vector<Index> idsInUse() const {
        std::vector<Index> ids;
        for (const SourceEstimate& source : sources) {
            if (source.inUse) {
                ids.push_back(source.id);
            }
        }
        return ids;
    }
};

} // namespace prunescope
