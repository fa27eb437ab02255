#include "core/methods/lococode/trainer.h"
#include "core/model/settings.h"

#include <cmath>

namespace prunescope {
namespace {

constexpr std::array lococodeCostParts{"error", "T1", "T2"};

} // namespace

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
    .makeTrainer = makeLococodeTrainer};

} // namespace prunescope
