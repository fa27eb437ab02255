#pragma once

#include "core/base/index.h"
#include "core/model/method.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace prunescope {

enum class Stage {
    WarmUp,
    Grace, ///< units that the user brought in get a warm-up of their own
    Pruning,
    Checking, ///< copies are trained without a unit or source, while the model itself stays as it is
    Separation
};

/// The things that each have a learnt variance: v_B, v_s and v_x.
enum class Part { Unit, Source, Column };

/// A learnt prior over some variances: its centre, and one standard deviation each way.
struct Band {
    double low = 1;
    double centre = 1;
    double high = 1;

    bool operator==(const Band&) const = default;
};

/// The few numbers that are kept for every iteration.
struct Record {
    /// The noise is followed in every this many of a table's columns.
    static constexpr Index columnStep(Index columns) { return piecesOf(columns, 64); }

    Method method = Method::Nfa;
    int iteration = 0;
    Stage stage = Stage::WarmUp;
    double cost = 0;
    std::array<double, 4> costParts{}; ///< MethodSpec::costParts names those that it has

    std::vector<double> unitStrength{}; ///< what sinks when a unit goes off: MethodSpec::strength
    std::vector<float> unitSignal{};    ///< its in-use measure, as a multiple of the threshold
    std::vector<float> unitShare{};     ///< of the output's variance
    std::vector<double> sourceVariance{};
    std::vector<double> noiseVariance{};
    std::array<Band, 3> hyperpriors{}; ///< in the order of Part

    std::vector<bool> unitInUse{};
    std::vector<bool> sourceInUse{};
    /// What this iteration took out by trial, as opposed to what faded by itself.
    std::optional<Index> removedUnit{};
    std::optional<Index> removedSource{};
    bool isEdit = false; ///< whatever changed in this iteration, the user changed
    /// Above 0, the model has so far been trained on a sample of this many rows, and its costs are scaled up
    /// to the table's size.
    Index sampleRows = 0;

    const MethodSpec& spec() const { return specOf(method); }
    /// A try can add units, so later records may have more.
    Index units() const { return std::ssize(unitInUse); }
    Index unitsInUse() const { return std::ranges::count(unitInUse, true); }
    std::vector<Index> liveUnits() const {
        std::vector<Index> live;
        for (Index unit = 0; unit < units(); ++unit) {
            if (unitInUse[unit]) {
                live.push_back(unit);
            }
        }
        return live;
    }
    Index sourcesInUse() const { return std::ranges::count(sourceInUse, true); }

    const std::vector<double>& variances(Part part) const {
        return *std::array{&unitStrength, &sourceVariance, &noiseVariance}.at(static_cast<std::size_t>(part));
    }
    const Band& hyperprior(Part part) const { return hyperpriors.at(static_cast<std::size_t>(part)); }
    bool isInUse(Part part, Index index) const {
        return part == Part::Column || (part == Part::Unit ? unitInUse : sourceInUse)[index];
    }

    bool operator==(const Record&) const = default;
};

} // namespace prunescope
