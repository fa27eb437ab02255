#include "core/methods/nfa/usage.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace prunescope::nfa {

Eigen::ArrayXd unitSignal(PosteriorView q) {
    return (q.mean(Group::B).square() / q.variance(Group::B)).colwise().mean();
}

Eigen::ArrayXd sourceSignal(PosteriorView q, int threads) {
    const auto& awake = q.layout().sources().awake;
    Eigen::ArrayXd signal = Eigen::ArrayXd::Zero(q.shape().sources);
    const Index rows = q.shape().rows;
    const Index stretches = piecesOf(rows, stretch);
    std::vector<Eigen::Array3d> sums(stretches * awake.size()); // of s̄, s̄² and s̃
    forEachChunk(std::ssize(sums), threads, [&](Index chunk, int) {
        const Index begin = chunk % stretches * stretch;
        const auto part = Eigen::seqN(begin, std::min(stretch, rows - begin));
        const auto mean = q.mean(Group::s)(part, chunk / stretches);
        // Float's exp is several times quicker, and this runs every iteration.
        const Eigen::ArrayXf logVariance = q.logVariance(Group::s)(part, chunk / stretches).cast<float>();
        sums[chunk] = {mean.sum(), mean.square().sum(), logVariance.exp().sum()};
    });
    for (Index i = 0; i < std::ssize(awake); ++i) {
        const auto first = sums.begin() + i * stretches;
        const Eigen::Array3d total = std::accumulate(first, first + stretches, Eigen::Array3d::Zero().eval());
        signal(awake[i]) = (total(1) - total(0) * total(0) / static_cast<double>(rows)) / total(2);
    }
    return signal;
}

Index unitsInUse(PosteriorView q) {
    return (unitSignal(q) > unitThreshold).count();
}

Index sourcesInUse(PosteriorView q) {
    return unitsInUse(q) > 0 ? (sourceSignal(q) > sourceThreshold).count() : 0;
}

Usage::Usage(const std::vector<bool>& units, const std::vector<bool>& sources) {
    const auto switchAt = [](bool on) { return Switch{on}; };
    std::ranges::transform(units, std::back_inserter(units_), switchAt);
    std::ranges::transform(sources, std::back_inserter(sources_), switchAt);
}

void Usage::update(PosteriorView q, int needed, int threads) {
    const auto vote = [needed](std::vector<Switch>& switches, const Eigen::ArrayXd& signal,
                               double threshold) {
        for (Index i = 0; i < signal.size(); ++i) {
            auto& [on, dissent] = switches[i];
            dissent = (signal(i) > threshold) == on ? 0 : dissent + 1;
            if (dissent >= needed) {
                switches[i] = {!on, 0};
            }
        }
    };
    vote(units_, unitSignal(q), unitThreshold);
    vote(sources_, sourceSignal(q, threads), sourceThreshold);
}

void Usage::setUnit(Index unit, bool inUse) {
    units_.resize(std::max(std::ssize(units_), unit + 1));
    units_[unit] = {inUse, 0};
}

std::vector<bool> Usage::units() const {
    std::vector<bool> inUse;
    std::ranges::transform(units_, std::back_inserter(inUse), &Switch::on);
    return inUse;
}

std::vector<bool> Usage::sources() const {
    const bool anyUnit = std::ranges::any_of(units_, &Switch::on);
    std::vector<bool> inUse;
    std::ranges::transform(sources_, std::back_inserter(inUse),
                           [anyUnit](const Switch& source) { return anyUnit && source.on; });
    return inUse;
}

} // namespace prunescope::nfa
