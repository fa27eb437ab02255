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

/// It works on the reported sources, of which `starts` are some rows.
RowPlacer placerFor(PosteriorView q, Eigen::MatrixXd starts) {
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
            std::move(starts)};
}

} // namespace

Posterior widened(PosteriorView q, const std::vector<Index>& rows, const Observations& table, int threads,
                  const std::stop_token& stop) {
    Posterior whole = withRows(q, table.values.rows());
    const Grouped<double> next = whole.edit();
    // A sample's last rows are its random ones.
    const RowPlacer placer =
        placerFor(q, q.mean(Group::s).bottomRows(std::min(q.shape().rows, RowPlacer::mostStarts)));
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
    const RowPlacer placer = placerFor(
        q, homes(Eigen::seq(0, Eigen::last, piecesOf(homes.rows(), RowPlacer::mostStarts)), Eigen::all));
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
