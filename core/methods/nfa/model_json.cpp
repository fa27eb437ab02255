#include "core/methods/nfa/model_json.h"

#include "core/base/text.h"
#include "core/methods/nfa/outputs.h"
#include "core/model/eigen_lists.h"

#include <QJsonArray>

namespace prunescope {
namespace {

using nfa::Group;

/// A number, a list or a list of rows, as the model's notation has it.
QJsonValue toJson(Group group, const Eigen::ArrayXXd& values, const std::vector<Index>& sourceOrder) {
    switch (group) {
    case Group::s:
    case Group::A:
        return toRows(values(Eigen::all, sourceOrder));
    case Group::B:
        return toRows(values);
    case Group::v_s:
        return toList(values.col(0)(sourceOrder));
    case Group::a:
    case Group::b:
    case Group::v_x:
    case Group::v_B:
        return toList(values.col(0));
    default:
        return values.value();
    }
}

/// It covers the sources that are awake, which come first in the order.
QJsonObject separationJson(nfa::PosteriorView q, const std::vector<Index>& sourceOrder) {
    std::vector<Index> order;
    for (const Index source : sourceOrder) {
        if (q.layout().sources().isAwake(source)) {
            order.push_back(q.layout().sources().placeOf(source));
        }
    }
    return {{"R", toRows(q.mean(Group::R)(order, order))},
            {"weight", toRows(nfa::mixtureWeights(q)(order, Eigen::all))},
            {"mean", toRows(q.mean(Group::m_z)(order, Eigen::all))},
            {"sd", toRows(q.mean(Group::v_z)(order, Eigen::all).exp())}};
}

} // namespace

QJsonObject nfaModelJson(nfa::PosteriorView q, const std::vector<Index>& sourceOrder) {
    QJsonObject posterior;
    const auto add = [&](Group group, const Eigen::ArrayXXd& mean, const Eigen::ArrayXXd& variance) {
        posterior[toText(nfa::symbol(group))] = QJsonObject{
            {"mean", toJson(group, mean, sourceOrder)}, {"variance", toJson(group, variance, sourceOrder)}};
    };
    for (const Group group : nfa::weightGroups) {
        add(group, q.mean(group), q.variance(group));
    }
    const auto [mean, variance] = nfa::sourceMoments(q, 1, nfa::Axes::Network);
    add(Group::s, mean, variance);

    QJsonObject model{{"posterior", posterior}};
    if (q.layout().hasMixture()) {
        model["separation"] = separationJson(q, sourceOrder);
    }
    return model;
}

} // namespace prunescope
