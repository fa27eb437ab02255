#pragma once

#include "core/store/fields.h"

#include <Eigen/Core>

// Ways to write numbers that change little from one iteration to the next, so that they compress well.
namespace prunescope {

using Bytes = std::vector<std::uint8_t>;

/// Loses nothing. Each number's bits, as an integer, become the difference from those of the one before, with
/// the sign in the top bit. All the lowest bytes come first, then all the next, and so on.
Bytes packedSeries(std::span<const double> numbers);
std::vector<double> unpackedSeries(const Bytes& bytes);

/// Writes a list of numbers for each of `count` iterations, which get(iteration, numbers) sets. That is their
/// `lengths`, and then as `series` the first numbers of all, the second, and so on, with 0 where a list has
/// ended.
void writeSeries(Fields& fields, Index count, const std::function<void(Index, std::vector<double>&)>& get);

/// Towards 0, to so many binary digits after the first. What is cut off then packs to nothing.
double truncated(double number, int digits);
inline constexpr int allDigits = 52;

/// Rounds the values to whole multiples of their steps, which are powers of two, or reads them. What is
/// stored is how many steps each lies from its guess.
void describeOnGrid(Fields& fields, const char* name, Eigen::Ref<Eigen::ArrayXXd> values,
                    const Eigen::ArrayXXd& steps, const Eigen::ArrayXXd& guesses);

} // namespace prunescope
