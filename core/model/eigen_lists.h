#pragma once

#include "core/base/estimate.h"

#include <Eigen/Core>
#include <QJsonArray>

#include <algorithm>
#include <vector>

// Between the models' Eigen arrays and the plain lists that the rest of the program sees.
namespace prunescope {

/// Computed in Eigen's own storage first: in a std::vector, the last bits would depend on its alignment.
template <typename Value = double>
std::vector<Value> toVector(const Eigen::ArrayXXd& values) {
    return {values.data(), values.data() + values.size()};
}

inline Eigen::ArrayXd valuesOf(const std::vector<Estimate>& weights) {
    Eigen::ArrayXd values(weights.size());
    std::ranges::transform(weights, values.begin(), &Estimate::value);
    return values;
}

QJsonArray toList(const auto& values) {
    QJsonArray list;
    for (const double value : values) {
        list.append(value);
    }
    return list;
}

inline QJsonArray toRows(const Eigen::ArrayXXd& matrix) {
    QJsonArray rows;
    for (const auto& row : matrix.rowwise()) {
        rows.append(toList(row));
    }
    return rows;
}

} // namespace prunescope
