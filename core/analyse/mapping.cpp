#include "core/analyse/mapping.h"

namespace prunescope {

Mapping::Mapping(const Frame& frame)
    : PlainNetwork{.lowest = frame.record.spec().curve.lowest},
      isAutoencoder(frame.record.spec().isAutoencoder) {
    const std::vector<Wiring> units = frame.model->wiring();
    const std::vector<double> biases = frame.model->columnBiases();
    columnBias = Eigen::RowVectorXd::Map(biases.data(), std::ssize(biases));
    in.resize(std::ssize(units.front().incoming), std::ssize(units));
    bias.resize(std::ssize(units));
    out.resize(std::ssize(units), std::ssize(biases));
    for (Index j = 0; j < std::ssize(units); ++j) {
        std::ranges::transform(units[j].incoming, in.col(j).begin(), &Estimate::value);
        std::ranges::transform(units[j].outgoing, out.row(j).begin(), &Estimate::value);
        bias(j) = units[j].bias.value;
    }
}

Mapping Mapping::pruned(const Frame& frame) {
    Mapping network(frame);
    for (Index unit = 0; unit < frame.record.units(); ++unit) {
        if (!frame.record.unitInUse[unit]) {
            const std::vector<float> output = frame.model->activity({&unit, 1}).front().output;
            network.columnBias +=
                Eigen::ArrayXf::Map(output.data(), std::ssize(output)).mean() * network.out.row(unit);
        }
    }
    if (!network.isAutoencoder) {
        for (const SourceEstimate& source : frame.sources) {
            network.bias += (source.inUse ? 0 : statisticsOf(source.mean).mean) * network.in.row(source.id);
        }
        network.in = network.in(frame.idsInUse(), Eigen::all).eval();
    }
    const std::vector<Index> live = frame.record.liveUnits();
    network.in = network.in(Eigen::all, live).eval();
    network.bias = network.bias(live).eval();
    network.out = network.out(live, Eigen::all).eval();
    return network;
}

RowSample RowSample::spread(const Frame& frame, Index count) {
    const Index rows = std::ssize(frame.sources.front().mean);
    const Index step = piecesOf(
        rows, std::clamp<Index>(100 * count / std::ssize(frame.noise), std::min<Index>(100, count), count));
    return {frame, 0, piecesOf(rows, step), step};
}

std::vector<RowSample> RowSample::slices() const {
    constexpr Index sliceRows = 256;
    std::vector<RowSample> all;
    for (Index i = 0; i < count_; i += sliceRows) {
        all.emplace_back(*frame_, first_ + i * step_, std::min(sliceRows, count_ - i), step_);
    }
    return all;
}

Eigen::MatrixXd RowSample::sources() const {
    Eigen::MatrixXd values(count_, std::ssize(frame_->sources));
    for (const SourceEstimate& source : frame_->sources) {
        for (Index i = 0; i < count_; ++i) {
            values(i, source.id) = source.mean[first_ + i * step_];
        }
    }
    return values;
}

Eigen::MatrixXd RowSample::cells(const Yardstick& yardstick) const {
    return Eigen::MatrixXd::NullaryExpr(count_, std::ssize(yardstick.columns), [&](Index i, Index k) {
        return yardstick.standardised(tableRow(i), k);
    });
}

nfa::FactorModel pcaBeside(const Frame& frame, const Yardstick& yardstick) {
    const Index columns = std::ssize(yardstick.columns);
    const Index count = std::min(frame.record.sourcesInUse(), std::ssize(yardstick.components) / columns);
    return nfa::projectionOn(Eigen::MatrixXd::Map(yardstick.components.data(), columns, count));
}

} // namespace prunescope
