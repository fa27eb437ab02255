#pragma once

#include "core/base/random.h"
#include "core/examples/synthetic.h"
#include "core/methods/nfa/observations_of.h"
#include "core/methods/nfa/training.h"

#include <limits>

namespace prunescope::testing {

inline nfa::Observations observe(const Table& table) {
    return observationsOf(prepareDataset(table, true));
}

inline Table withGaps(Table table, double share) {
    Random random(99);
    for (Column& column : table.columns) {
        for (double& number : column.numbers) {
            number = random.uniform() < share ? std::numeric_limits<double>::quiet_NaN() : number;
        }
    }
    return table;
}

inline nfa::State start(nfa::Training& training, Index sources, Index units, std::uint32_t seed = 0) {
    return training.start(sources, units, Random(seed, Random::Stream::Training),
                          nfa::Start::PrincipalComponents);
}

inline nfa::State trainToEnd(const nfa::Observations& data, Index sources, Index units) {
    nfa::Training training(data, 1);
    nfa::State state = start(training, sources, units);
    while (state.phase != nfa::Phase::Converged) {
        training.step(state);
    }
    return state;
}

} // namespace prunescope::testing
