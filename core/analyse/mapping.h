#pragma once

#include "core/analyse/yardstick.h"
#include "core/base/plain_network.h"
#include "core/methods/nfa/linear_models.h"
#include "core/model/snapshot.h"

#include <Eigen/Core>

namespace prunescope {

/// A frame's plain network, with every weight at its mean: from the sources, by id, to the standardised
/// columns.
struct Mapping : PlainNetwork {
    explicit Mapping(const Frame& frame);
    /// With only the units and sources in use, in the frame's order. The others' mean effects join the
    /// biases.
    static Mapping pruned(const Frame& frame);

    /// A row of columns for each row of sources or codes.
    Eigen::MatrixXd operator()(const Eigen::MatrixXd& sources) const {
        return outputs(isAutoencoder ? sources : hidden(sources));
    }

    bool isAutoencoder; ///< whose inputs are the columns
};

/// Some of a frame's rows.
class FrameRows {
public:
    /// All of them.
    explicit FrameRows(const Frame& frame) : FrameRows(frame, RowSample(frame.rows.size()).list()) {}
    /// Those at these places in the frame.
    FrameRows(const Frame& frame, std::vector<Index> places) : frame_(&frame), places_(std::move(places)) {}
    /// A sample of at most `count`, and fewer of a wide table.
    static FrameRows spread(const Frame& frame, Index count);

    Index size() const { return std::ssize(places_); }
    Index tableRow(Index i) const { return frame_->rows[places_[i]]; }
    /// Runs of at most 256 of them, so that a wide table's cells fit the cache.
    std::vector<FrameRows> slices() const;
    Eigen::MatrixXd sources() const;
    Eigen::MatrixXd cells(const Yardstick& yardstick) const;

private:
    const Frame* frame_;
    std::vector<Index> places_;
};

/// With as many components as the frame has sources in use.
nfa::FactorModel pcaBeside(const Frame& frame, const Yardstick& yardstick);

} // namespace prunescope
