#include "core/examples/examples.h"

#include "core/examples/synthetic.h"
#include "core/table/table_reader.h"

namespace prunescope {

Table Example::table() const {
    Table made = make();
    made.name = title;
    return made;
}

const std::vector<Example>& examples() {
    static const std::vector<Example> all{
        {"Known answer: 6 units",
         "These data came from a network with 6 hidden units and 3 sources. The model is offered more of "
         "both, and is "
         "not told the answer.\n\nEach line in the top chart is one unit. When a unit costs more than it "
         "explains, its line sinks.",
         20, 6, [] { return makeTeacher({}).table; }},
        {"Palmer penguins",
         "Four body measurements of 344 penguins. The model never sees the species, yet they separate in "
         "the map of "
         "the sources.\n\nData: Gorman and Palmer Station LTER, packaged by Horst, Hill and Gorman (CC0).",
         20, 3, [] { return readTable(":/examples/penguins.csv", {.choices = {.label = {"year"}}}); }},
        {"Helix",
         "These points lie on a coiled spring, so one source is enough, but no projection can unroll it. "
         "Watch the run that starts from principal components fold it up; then the one that starts from a "
         "graph of neighbours takes over, at a far lower cost.",
         20, 1, [] { return makeHelix(helixRecipe).table; }},
        {"Eight mixed sources",
         "Four peaked and four flat sources went through a nonlinear network. Training finds the space that "
         "they span.\n\nWhen it has settled, press “Separate sources” to get each one back, and see its "
         "shape.",
         50, 8, [] { return makeMixture(mixtureRecipe).table; }},
        {"Pure noise",
         "These columns are independent random numbers, so there is nothing to find.\n\nAn ordinary network "
         "would learn "
         "the noise by heart. This one switches every unit off.",
         20, 6, [] { return makeNoise({.rows = 500, .columns = 10}).table; }},
    };
    return all;
}

} // namespace prunescope
