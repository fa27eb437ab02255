#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <random>
#include <sstream>
#include <utility>

namespace prunescope {

/// Seeded numbers that are the same with every standard library, which <random>'s distributions are not.
class Random {
public:
    /// Each use of a seed has a stream of its own. Otherwise a network started from seed 0 would share its
    /// numbers with the data generated from seed 0.
    enum class Stream : std::uint32_t { Data, Training, Sampling, Trying, Holdout };

    /// `branch` tells apart the restarts or draws that share a stream.
    // NOLINTNEXTLINE(bugprone-random-generator-seed): the body seeds it
    explicit Random(std::uint32_t seed, Stream stream = Stream::Data, std::uint32_t branch = 0) {
        std::seed_seq sequence{seed, static_cast<std::uint32_t>(stream) + (branch << 8U)};
        engine_.seed(sequence);
    }

    /// In [0, 1).
    double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

    /// Marsaglia's polar method, which makes two at a time.
    double gaussian() {
        if (spare_) {
            const double value = *spare_;
            spare_.reset();
            return value;
        }
        while (true) {
            const double x = 2 * uniform() - 1;
            const double y = 2 * uniform() - 1;
            const double radius2 = x * x + y * y;
            if (radius2 > 0 && radius2 < 1) {
                const double factor = std::sqrt(-2 * std::log(radius2) / radius2);
                spare_ = y * factor;
                return x * factor;
            }
        }
    }

    /// An Eigen matrix or array of standard Gaussians.
    template <typename Matrix>
    Matrix gaussians(std::ptrdiff_t height, std::ptrdiff_t width) {
        Matrix values(height, width);
        for (auto& value : values.reshaped()) {
            value = static_cast<Matrix::Scalar>(gaussian());
        }
        return values;
    }

    void describe(auto& fields) {
        std::stringstream text;
        text.imbue(std::locale::classic());
        text << engine_;
        std::string state = text.str();
        fields("mt19937_64", state)("spare", spare_);
        if (fields.isReading()) {
            text.str(state);
            text >> engine_;
        }
    }

private:
    std::mt19937_64 engine_;
    std::optional<double> spare_;
};

} // namespace prunescope
