#include "core/run/method.h"

#include "core/run/lococode_trainer.h"
#include "core/run/nfa_trainer.h"
#include "core/run/settings.h"

#include <cmath>

namespace prunescope {
namespace {

constexpr std::array nfaCostParts{"misfit", "sources", "weights", "hyperparameters"};

constexpr MethodSpec nfaSpec{
    .title = "NFA",
    .isBayesian = true,
    .isAutoencoder = false,
    .sharesRows = true,
    .curve = {"tanh", [](double input) { return std::tanh(input); }, -1},
    .warmUp = 100,
    .formative = 0,
    .costResolution = 1,
    .faintestStrength = 1e-8,
    .manualPage = "model.md",
    .source = "source",
    .mapHelp = "Each dot is one row’s posterior mean s̄. The sources are fixed only up to a rotation, so "
               "distances mean more than directions do.",
    .tracesHelp = "Each line is a source’s posterior mean s̄, and its band is ±2 √s̃. Each lane has its own "
                  "scale. An unused source is flat, with a wide band: the data say nothing about it.",
    .noise = "Noise",
    .noiseHelp = "The noise is exp(v_x), less rounding,",
    .strength = "B variance",
    .strengthKey = "b_variance",
    .strengthInWords = "Variance of each unit’s outgoing weights B. ",
    .strengthHelp = "The B variance is exp(2 v_B), the learnt prior variance of a unit’s outgoing weights.",
    .inUseInWords = "How far its weights stand out of their noise.",
    .inUseHelp = "A unit is in use while its outgoing weights stand out of their own uncertainty: mean(B̄² / "
                 "B̃) > 1. A change counts once it has lasted five iterations outside a warm-up.",
    .costUnit = " nats",
    .costTitle = "Cost (nats)",
    .costTopic = "model.md#the-cost",
    .costHelp = "The cost is E[ln q − ln p], or −ELBO: the misfit plus the price of describing the sources "
                "and weights. It is an upper bound on −ln p(data), and can be negative.",
    .costParts = nfaCostParts,
    .priceHelp = "A unit costs its weights’ share of E[ln q − ln p]. It saves the rise in misfit if it goes "
                 "and the others make up for it by least squares. Both are in nats.",
    .summary = "The model explains each row by a few hidden causes, the sources, passed through hidden "
               "units. Whatever costs more than it explains is switched off.",
    .adviceOnNone = "The columns share no structure that the model can find: each looks like noise of its "
                    "own. A weak pattern would need more rows.",
    .adviceOnAll =
        "Every hidden unit is in use, so the data may need more. Offer more hidden units and train again.",
    .usualUnits = [](const Settings& settings, Index) { return 4 * settings.sources; },
    .goodMargin = [](double cells, Index) { return 0.02 * cells; }, // 2% in each cell's likelihood
    .origins = nfaOrigins,
    .attemptBytes = nfaAttemptBytes,
    .makeTrainer = makeNfaTrainer,
    .blankTrainer = blankNfaTrainer};

constexpr std::array lococodeCostParts{"error", "T1", "T2"};

constexpr MethodSpec lococodeSpec{
    .title = "LOCOCODE",
    .isBayesian = false,
    .isAutoencoder = true,
    .sharesRows = false,
    .curve = {"logistic", [](double input) { return 1 / (1 + std::exp(-input)); }, 0},
    .warmUp = 40,
    .formative = 140,
    .costResolution = 0.02,
    .faintestStrength = 1e-4,
    .manualPage = "lococode.md",
    .source = "code",
    .mapHelp = "Each dot is one row, placed by the outputs h of two hidden units.",
    .tracesHelp = "Each line is a hidden unit’s output h, from 0 to 1.",
    .noise = "Error",
    .noiseHelp = "The error is that of the reconstruction,",
    .strength = "Weight strength",
    .strengthKey = "weight_strength",
    .strengthInWords = "Length of each unit’s outgoing weights. ",
    .strengthHelp = "The weight strength is ‖W_i‖, the length of a unit’s outgoing weights.",
    .inUseInWords = "How much it moves the output.",
    .inUseHelp = "A unit is in use while it moves the output: std(h_i) ‖W_i‖ > 0.1.",
    .costUnit = "",
    .costTitle = "Cost",
    .costTopic = "lococode.md#the-method",
    .costHelp =
        "The cost is a row’s squared error, plus the penalty’s terms T1 and T2 as λ weighs them at the end. "
        "Those count from a network whose units are all off. It cannot be compared with NFA’s.",
    .costParts = lococodeCostParts,
    .priceHelp = "A unit costs what T1 and T2 would fall by without it. It saves the rise in error if it "
                 "goes and the others make up for it by least squares.",
    .summary = "The network learns to reproduce each row from the outputs of its hidden units, the codes. A "
               "penalty switches off the units that do too little.",
    .adviceOnNone = "No unit is left: at this strength, none explains more than it costs. Lower the strength "
                    "λ and train again.",
    .adviceOnAll = "Every hidden unit is in use. Raise the strength λ to keep fewer, or offer more hidden "
                   "units, and train again.",
    .usualUnits = [](const Settings&,
                     Index columns) { return static_cast<int>(std::min<Index>(columns, 40)); },
    // 1% of a row's variance
    .goodMargin = [](double cells, Index rows) { return 0.01 * cells / static_cast<double>(rows); },
    .origins = lococodeOrigins,
    .attemptBytes = lococodeAttemptBytes,
    .makeTrainer = makeLococodeTrainer,
    .blankTrainer = blankLococodeTrainer};

} // namespace

const MethodSpec& specOf(Method method) {
    static constexpr std::array specs{&nfaSpec, &lococodeSpec}; // in the order of Method
    return *specs.at(static_cast<std::size_t>(method));
}

} // namespace prunescope
