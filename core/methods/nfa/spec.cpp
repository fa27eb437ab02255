#include "core/methods/nfa/trainer.h"
#include "core/model/settings.h"

#include <cmath>

namespace prunescope {
namespace {

constexpr std::array nfaCostParts{"misfit", "sources", "weights", "hyperparameters"};

} // namespace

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
    .makeTrainer = makeNfaTrainer};

} // namespace prunescope
