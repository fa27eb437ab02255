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

FrameRows FrameRows::spread(const Frame& frame, Index count) {
    const Index most =
        std::clamp<Index>(100 * count / std::ssize(frame.noise), std::min<Index>(100, count), count);
    return {frame, RowSample(frame.rows.size(), most).list()};
}

std::vector<FrameRows> FrameRows::slices() const {
    constexpr Index sliceRows = 256;
    std::vector<FrameRows> all;
    for (Index i = 0; i < size(); i += sliceRows) {
        all.emplace_back(*frame_,
                         std::vector(places_.begin() + i, places_.begin() + std::min(i + sliceRows, size())));
    }
    return all;
}

Eigen::MatrixXd FrameRows::sources() const {
    Eigen::MatrixXd values(size(), std::ssize(frame_->sources));
    for (const SourceEstimate& source : frame_->sources) {
        for (Index i = 0; i < size(); ++i) {
            values(i, source.id) = source.mean[places_[i]];
        }
    }
    return values;
}

Eigen::MatrixXd FrameRows::cells(const Yardstick& yardstick) const {
    return Eigen::MatrixXd::NullaryExpr(size(), std::ssize(yardstick.columns), [&](Index i, Index k) {
        return yardstick.standardised(tableRow(i), k);
    });
}

nfa::FactorModel pcaBeside(const Frame& frame, const Yardstick& yardstick) {
    const Index columns = std::ssize(yardstick.columns);
    const Index count = std::min(frame.record.sourcesInUse(), std::ssize(yardstick.components) / columns);
    return nfa::projectionOn(Eigen::MatrixXd::Map(yardstick.components.data(), columns, count));
}

} // namespace prunescope
