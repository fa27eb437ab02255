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

ModelJson nfaModelJson(nfa::PosteriorView q, const std::vector<Index>& sourceOrder) {
    QJsonObject posterior{
        {"s", QJsonObject{{"mean", ModelJson::placeholder}, {"variance", ModelJson::placeholder}}}};
    for (const Group group : nfa::weightGroups) {
        posterior[toText(nfa::symbol(group))] =
            QJsonObject{{"mean", toJson(group, q.mean(group), sourceOrder)},
                        {"variance", toJson(group, q.variance(group), sourceOrder)}};
    }
    ModelJson model{{{"posterior", posterior}}};
    const auto [mean, variance] = nfa::sourceMoments(q, nfa::Axes::Network);
    model.longMatrices.emplace_back(mean(Eigen::all, sourceOrder));
    model.longMatrices.emplace_back(variance(Eigen::all, sourceOrder));
    if (q.layout().hasMixture()) {
        model.entries["separation"] = separationJson(q, sourceOrder);
    }
    return model;
}

} // namespace prunescope
