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
         20, 3,
         [] {
             return readTable(":/examples/penguins.csv", {.columns = {"bill_length_mm", "bill_depth_mm",
                                                                      "flipper_length_mm", "body_mass_g"}});
         }},
        {"Pure noise",
         "These columns are independent random numbers, so there is nothing to find.\n\nAn ordinary network "
         "would learn "
         "the noise by heart. This one switches every unit off.",
         20, 6, [] { return makeNoise({.rows = 500, .columns = 10}).table; }},
    };
    return all;
}

} // namespace prunescope
