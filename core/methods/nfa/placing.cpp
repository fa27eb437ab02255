#include "core/methods/nfa/placing.h"

#include "core/base/linear_algebra.h"
#include "core/methods/nfa/awake_network.h"
#include "core/methods/nfa/outputs.h"
#include "core/methods/nfa/row_placer.h"

#include <algorithm>

namespace prunescope::nfa {
namespace {

/// The matrix that takes a row of s to one of z, on which the priors are.
Eigen::MatrixXd toReported(PosteriorView q) {
    const Index sources = q.mean(Group::s).cols();
    return q.layout().hasMixture() ? Eigen::MatrixXd(q.mean(Group::R).transpose())
                                   : Eigen::MatrixXd::Identity(sources, sources);
}

/// It works on the reported sources, which `homes` has for the rows that q was trained on.
RowPlacer placerFor(PosteriorView q, const Eigen::MatrixXd& homes) {
    const AwakeNetwork awake = awakeNetwork(q);
    Eigen::MatrixXd in = awake.inMean.topRows(awake.sources());
    if (q.layout().hasMixture()) {
        in = invert(toReported(q)).matrix * in;
    }
    std::vector<std::vector<Bump>> priors;
    std::ranges::transform(q.layout().sources().awake, std::back_inserter(priors),
                           [q](Index source) { return priorOf(q, source); });
    return {{in, awake.inMean.bottomRows<1>(), awake.outMean.topRows(awake.units()),
             awake.outMean.bottomRows<1>()},
            expectedPrecision(q, Group::v_x),
            priors,
            homes(RowSample(homes.rows(), RowPlacer::mostStarts), Eigen::all)};
}

} // namespace

Posterior widened(PosteriorView q, const std::vector<Index>& rows, const Observations& table, int threads,
                  const std::stop_token& stop) {
    Posterior whole = withRows(q, table.values.rows());
    const Grouped<double> next = whole.edit();
    const RowPlacer placer = placerFor(q, q.mean(Group::s));
    forEachRowSlice(table.values.rows(), threads, {stop}, [&](Index first, Index count) {
        const Placement placed = placer.place(table.values.middleRows(first, count));
        next.mean(Group::s).middleRows(first, count) = placed.means;
        next.logVariance(Group::s).middleRows(first, count) = 2 * placed.sds.array().log();
    });
    next.mean(Group::s)(rows, Eigen::all) = q.mean(Group::s);
    next.logVariance(Group::s)(rows, Eigen::all) = q.logVariance(Group::s);
    return whole;
}

GapFilling fillGaps(PosteriorView q, const Observations& table, int threads, const std::stop_token& stop) {
    const Eigen::MatrixXd homes = q.mean(Group::s).matrix() * toReported(q);
    const RowPlacer placer = placerFor(q, homes);
    Eigen::ArrayXXd means = predictedMeans(q);
    Eigen::ArrayXXd variances = variancesGivenSources(q);
    forEachRowSlice(homes.rows(), threads, {stop}, [&](Index first, Index count) {
        const Doubt doubt =
            placer.doubtAbout(table.values.middleRows(first, count), homes.middleRows(first, count));
        means.middleRows(first, count) += doubt.shifts;
        variances.middleRows(first, count) += doubt.variances;
    });
    return GapFilling::where(table.values.isNaN(), means, variances);
}

} // namespace prunescope::nfa
