#pragma once

#include "core/base/index.h"

#include <array>
#include <memory>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

namespace prunescope {

struct Dataset;
struct Origin;
struct Settings;
class Trainer;

enum class Method { Nfa, Lococode };

/// As flags and files spell them.
inline constexpr auto methodNames = std::to_array<std::string_view>({"nfa", "lococode"});

constexpr std::string_view nameOf(Method method) {
    return methodNames.at(static_cast<std::size_t>(method));
}

/// What a hidden unit does to its input. It rises from `lowest` to 1.
struct Curve {
    const char* name;
    double (*at)(double input);
    double lowest;
};

/// All that the code which serves every method knows about one.
struct MethodSpec {
    const char* title;
    /// It learns variances, gives error bars, and has a cost in nats that is best judged by sampling.
    bool isBayesian;
    /// Its units read the columns, and their outputs, the codes, take the place of sources.
    bool isAutoencoder;
    bool sharesRows; ///< among threads
    Curve curve;
    int warmUp; ///< the usual number of iterations in it
    /// So many iterations at the start are worth watching even while no unit goes off.
    int formative;
    /// The change in cost that depends on where training happens to stop.
    double costResolution;
    double faintestStrength; ///< that a plot shows even before any unit has sunk to it

    // Its words.
    const char* manualPage;
    const char* source;
    const char* mapHelp;
    const char* tracesHelp;
    const char* noise; ///< what the model leaves unexplained
    const char* noiseHelp;
    const char* strength; ///< what sinks when a unit goes off
    const char* strengthKey;
    const char* strengthInWords;
    const char* strengthHelp;
    const char* inUseInWords;
    const char* inUseHelp;
    const char* costUnit;
    const char* costTitle;
    const char* costTopic; ///< in the manual
    const char* costHelp;
    std::span<const char* const> costParts;
    const char* priceHelp;
    const char* summary;
    const char* adviceOnNone; ///< when no unit is in use
    const char* adviceOnAll;

    /// The units to offer by default, once the sources are resolved.
    int (*usualUnits)(const Settings&, Index columns);
    /// How far a good attempt's cost may lie above the best one's. On real tables, runs this close predict
    /// equally well.
    double (*goodMargin)(double cells, Index rows);

    // These take settings that are resolved.
    std::vector<Origin> (*origins)(const Settings&);
    /// About the most memory that one attempt needs.
    double (*attemptBytes)(const Settings&, Index rows, Index columns);
    std::unique_ptr<Trainer> (*makeTrainer)(const std::shared_ptr<const Dataset>&, const Settings&, Origin,
                                            int threads, const std::stop_token&);
};

const MethodSpec& specOf(Method method);

} // namespace prunescope
