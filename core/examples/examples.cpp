#include "core/examples/examples.h"

#include "core/base/text.h"
#include "core/table/curation.h"
#include "core/table/formats/table_reader.h"

namespace prunescope {

Table Example::table() const {
    return curate(cells(), choices);
}

Table Example::cells() const {
    Table made = make();
    made.name = title;
    return made;
}

MadeExample Example::made() const {
    const auto raw = std::make_shared<const Table>(cells());
    const auto chosen = std::make_shared<const Table>(curate(*raw, choices));
    return {choices, raw, chosen, resolve(settings, *chosen), lookFor};
}

Example exampleOf(const SyntheticKind& kind, const Recipe& recipe) {
    QStringList sizes;
    for (const RecipeKnob& knob : recipeKnobs()) {
        if (kind.takes(knob) && knob.valueIn(recipe) > 0) {
            sizes << toText(knob.label) + ": " + shortestText(knob.valueIn(recipe));
        }
    }
    Example example{"Made up: " + toText(kind.name),
                    capitalised(toText(kind.description)) + ".\n\n" + sizes.join('\n'),
                    {},
                    [kind, recipe] {
                        kind.requireSize(recipe);
                        return kind.make(recipe).table;
                    }};
    const QString own = toText(kind.sizes);
    if (own.contains("side")) {
        example.settings = {.method = Method::Lococode,
                            .units = std::clamp(5 * recipe.side, 20, Settings::mostUnits)};
        example.choices = {.image = QString::number(recipe.side)};
        for (int extra = 1; extra <= recipe.noiseColumns; ++extra) {
            example.choices.ignore << QString("x%1").arg(recipe.side * recipe.side + extra);
        }
    } else {
        example.settings.units = std::clamp(3 * recipe.units, 20, Settings::mostUnits);
        example.settings.sources =
            own.contains("columns") ? std::min(2 * recipe.sources, Settings::mostSources) : recipe.sources;
    }
    return example;
}

const std::vector<Example>& examples() {
    static const std::vector<Example> all{
        {"Known answer: 6 units",
         "These data came from a network with 6 hidden units and 3 sources. The model is offered more of "
         "both, and is "
         "not told the answer.\n\nEach line in the top chart is one unit. When a unit costs more than it "
         "explains, its line sinks.",
         {.units = 20, .sources = 6},
         [] { return makeTeacher({}).table; }},
        {"Palmer penguins",
         "Four body measurements of 344 penguins. The model never sees the species, yet they separate in "
         "the map of "
         "the sources.\n\nData: Gorman and Palmer Station LTER, packaged by Horst, Hill and Gorman (CC0).",
         {.units = 20, .sources = 3},
         [] { return readCells(":/examples/penguins.csv", {}); },
         {.label = {"year"}}},
        {"Helix",
         "These points lie on a coiled spring, so one source is enough, but no projection can unroll it. "
         "Watch the run that starts from principal components fold it up; then the one that starts from a "
         "graph of neighbours takes over, at a far lower cost.",
         {.units = 20, .sources = 1},
         [] { return makeHelix(helixRecipe).table; }},
        {"Eight mixed sources",
         "Four peaked and four flat sources went through a nonlinear network. Training finds the space that "
         "they span.\n\nWhen it has settled, press “Separate sources” to get each one back, and see its "
         "shape.",
         {.units = 50, .sources = 8},
         [] { return makeMixture(mixtureRecipe).table; }},
        {"Four signals",
         "A sine, a square wave, a sawtooth and spikes went through a nonlinear network. When training has "
         "settled, press “Separate sources”, and see them beside the truth under “Sources”.",
         {.units = 20, .sources = 4},
         [] { return makeSignals(signalsRecipe).table; }},
        {"Pure noise",
         "These columns are independent random numbers, so there is nothing to find.\n\nAn ordinary network "
         "would learn "
         "the noise by heart. This one switches every unit off.",
         {.units = 20, .sources = 6},
         [] { return makeNoise({.rows = 500, .columns = 10}).table; }},
        {"Bars, 5×5",
         "Each row is a small image made of bars: 5 lying and 5 upright. Each tile shows one unit’s outgoing "
         "weights. Watch 25 noisy tiles turn into 10 bars and 15 blanks.",
         {.method = Method::Lococode, .units = 25},
         [] { return makeBars(barsRecipe).table; },
         {.image = "5x5"}},
        {"Bars, 8×8",
         "These images are made of 16 bars, and the network is offered 40 units. Each tile shows one unit’s "
         "outgoing weights.",
         {.method = Method::Lococode, .units = 40},
         [] { return makeBars({.rows = 500, .side = 8, .noise = 0}).table; },
         {.image = "8x8"}},
        {"Noisy bars, 5×5",
         "The bars are faint, and there is more noise than signal. Under “Weights”, see how the "
         "reconstructions leave the noise out.",
         {.method = Method::Lococode, .units = 25},
         [] { return makeNoisyBars(noisyBarsRecipe).table; },
         {.image = "5x5"}},
        {"Handwritten digits",
         "1,797 digits of 8×8 pixels. The units that stay become strokes. Lower the strength to keep more of "
         "them.\n\nData: Alpaydin and Kaynak, UCI Machine Learning Repository (CC BY 4.0).",
         {.method = Method::Lococode, .units = 40},
         [] { return readCells(":/examples/digits.csv", {}); },
         {.label = {"digit"}, .image = "8x8"}},
    };
    return all;
}

} // namespace prunescope
