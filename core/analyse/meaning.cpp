#include "core/analyse/meaning.h"

#include "core/analyse/mapping.h"
#include "core/base/text.h"

#include <algorithm>

namespace prunescope {
namespace {

constexpr Index mostNamed = 8;

QString listText(const QStringList& items) {
    return items.mid(0, mostNamed).join(", ") +
           (items.size() > mostNamed
                ? " and " + fixedText(static_cast<double>(items.size() - mostNamed)) + " more"
                : "");
}

/// Up or down only if a straight line accounts for most of the effect.
QString arrowOf(double trend) {
    if (trend * trend < 0.5) {
        return "↕";
    }
    return trend > 0 ? "↑" : "↓";
}

/// The same values, each moved to another row at random.
Eigen::VectorXd shuffled(Eigen::VectorXd values) {
    Random random(0, Random::Stream::Sampling);
    for (Index i = values.size() - 1; i > 0; --i) {
        std::swap(values(i), values(static_cast<Index>(random.uniform() * static_cast<double>(i))));
    }
    return values;
}

} // namespace

QString Meaning::strongestText(Index source, const Yardstick& yardstick) const {
    QStringList items;
    for (const auto& [column, share, trend] : effects[source]) {
        if (share >= strong) {
            items << yardstick.columns[column]->name + "\u00a0" + arrowOf(trend) + "\u00a0" +
                         percentText(share);
        }
    }
    return items.empty() ? "no column by as much as a tenth" : listText(items);
}

QString Meaning::unexplainedText(const Yardstick& yardstick) const {
    QStringList names;
    std::ranges::transform(unexplained, std::back_inserter(names),
                           [&](Index column) { return yardstick.columns[column]->name; });
    return names.empty() ? "Every column is at least partly explained."
                         : "Nothing explains " + listText(names) + '.';
}

// Sobol's total effect: ½ E(f(s) − f(s′))², where s′ has this one source from another row. Both are over the
// column's variance, which is taken as the model's own, var f + noise, so that sampling errors cancel.
Meaning meaningOf(const Frame& frame) {
    const Mapping mapping(frame);
    const Eigen::MatrixXd sources = FrameRows::spread(frame, 1000).sources();
    const Eigen::MatrixXd usual = mapping(sources);
    const Eigen::ArrayXd signal =
        (usual.rowwise() - usual.colwise().mean()).array().square().colwise().mean();
    const Eigen::ArrayXd explained = 1 - Eigen::ArrayXd::Map(frame.noise.data(), signal.size()).square();

    Meaning meaning{std::vector<std::vector<Effect>>(frame.sources.size())};
    for (const SourceEstimate& source : frame.sources) {
        if (!source.inUse) {
            continue;
        }
        Eigen::MatrixXd moved = sources;
        moved.col(source.id) = shuffled(sources.col(source.id));
        const Eigen::MatrixXd change = mapping(moved) - usual;
        const Eigen::VectorXd steps = moved.col(source.id) - sources.col(source.id);
        const Eigen::VectorXd trend = (change.transpose() * steps).array() /
                                      (change.colwise().norm().transpose().array() * steps.norm() + 1e-300);
        // This is 2 on average. Its actual value takes most of the shuffle's luck out.
        const double luck = steps.squaredNorm() /
                            (sources.col(source.id).array() - sources.col(source.id).mean()).square().sum();
        const Eigen::ArrayXd shares =
            explained *
            (change.array().square().colwise().mean().transpose() / (luck * signal + 1e-300)).min(1);
        std::vector<Effect>& effects = meaning.effects[source.id];
        for (Index k = 0; k < shares.size(); ++k) {
            effects.push_back({k, shares(k), trend(k)});
        }
        std::ranges::stable_sort(effects, std::greater{}, &Effect::share);
    }
    for (Index k = 0; k < explained.size(); ++k) {
        if (explained(k) < Meaning::strong || frame.record.sourcesInUse() == 0) {
            meaning.unexplained.push_back(k);
        }
    }
    return meaning;
}

Response responseTo(const SourceEstimate& source, const Frame& frame) {
    Eigen::MatrixXd sources(Response::steps + 1, std::ssize(frame.sources));
    for (const SourceEstimate& each : frame.sources) {
        std::vector<double> values = each.mean;
        sources.col(each.id).setConstant(quantileOf(values, 0.5));
    }
    std::vector<double> values = source.mean;
    sources.col(source.id).setLinSpaced(quantileOf(values, 0.01), quantileOf(values, 0.99));
    const Eigen::MatrixXd columns = Mapping(frame)(sources);
    Response response{{sources.col(source.id).begin(), sources.col(source.id).end()}};
    for (const auto& column : columns.colwise()) {
        response.columns.emplace_back(column.begin(), column.end());
    }
    return response;
}

} // namespace prunescope
