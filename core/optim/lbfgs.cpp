#include "core/optim/lbfgs.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace prunescope::optim {
namespace {

using PerPair = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, Lbfgs::memory>;

/// A column for each stretch, of the `count` numbers that part(begin, length) returns.
Eigen::MatrixXd perStretch(Index size, Index count, int threads, const auto& part) {
    Eigen::MatrixXd parts(count, piecesOf(size, stretch));
    forEachStretch(size, threads,
                   [&](Index begin, Index length) { parts.col(begin / stretch) = part(begin, length); });
    return parts;
}

double sumOverStretches(Index size, int threads, const auto& part) {
    return perStretch(
               size, 1, threads,
               [&](Index begin, Index length) { return Eigen::Vector<double, 1>(part(begin, length)); })
        .sum();
}

/// The dot product of `vector` with each of the first `count` columns.
PerPair project(const Eigen::MatrixXf& columns, int count, const Eigen::Ref<const Eigen::VectorXf>& vector,
                int threads) {
    const auto part = [&](Index begin, Index length) -> PerPair {
        return (columns.block(begin, 0, length, count).transpose() * vector.segment(begin, length))
            .cast<double>();
    };
    return perStretch(vector.size(), count, threads, part).rowwise().sum();
}

/// out = scale × in + columns × weights. They may be the same vector.
void combine(Eigen::VectorXf& out, double scale, const Eigen::VectorXf& in, const Eigen::MatrixXf& columns,
             const PerPair& weights, int threads) {
    const Eigen::VectorXf single = weights.cast<float>();
    forEachStretch(in.size(), threads, [&](Index begin, Index length) {
        out.segment(begin, length) = static_cast<float>(scale) * in.segment(begin, length);
        out.segment(begin, length).noalias() += columns.block(begin, 0, length, single.size()) * single;
    });
}

/// Backtracks along scratch.direction until scratch.trial meets Armijo's condition.
bool search(const Objective& objective, const Point& from, Scratch& scratch) {
    constexpr int attempts = 20;
    constexpr double shrink = 0.4;
    constexpr double sufficient = 1e-4;

    const Index size = from.position.size();
    const Eigen::MatrixXd parts =
        perStretch(size, 2, objective.threads, [&](Index begin, Index count) -> PerPair {
            const auto direction = scratch.direction.segment(begin, count);
            return (PerPair(2) << direction.dot(scratch.gradient.segment(begin, count)),
                    direction.cwiseAbs().maxCoeff())
                .finished();
        });
    const double slope = parts.row(0).sum();
    if (!std::isfinite(slope) || slope >= 0) {
        return false;
    }
    Point& trial = scratch.trial;
    trial.position.resizeLike(from.position);
    trial.gradient.resizeLike(from.position);
    const auto gradientSum = [&](Index begin, Index count) {
        return trial.gradient.segment(begin, count).sum();
    };
    double length = std::min(1.0, Lbfgs::longestMove / parts.row(1).maxCoeff());
    for (int attempt = 0; attempt < attempts; ++attempt, length *= shrink) {
        forEachStretch(size, objective.threads, [&](Index begin, Index count) {
            trial.position.segment(begin, count) =
                from.position.segment(begin, count) +
                length * scratch.direction.segment(begin, count).cast<double>();
        });
        trial.cost = objective.evaluate(trial.position, trial.gradient);
        // One NaN or infinity makes the whole sum so.
        if (std::isfinite(trial.cost) && trial.cost < from.cost + sufficient * length * slope &&
            std::isfinite(sumOverStretches(size, objective.threads, gradientSum))) {
            return true;
        }
    }
    return false;
}

} // namespace

bool Lbfgs::step(const Objective& objective, Point& point, Scratch& scratch) {
    scratch.gradient.resize(point.gradient.size());
    scratch.direction.resize(point.gradient.size());
    forEachStretch(point.gradient.size(), objective.threads, [&](Index begin, Index length) {
        scratch.gradient.segment(begin, length) = point.gradient.segment(begin, length).cast<float>();
    });
    findDirection(objective, scratch);
    if (!search(objective, point, scratch)) {
        if (pairs_ == 0) {
            return false;
        }
        Lbfgs().findDirection(objective, scratch);
        if (!search(objective, point, scratch)) {
            return false;
        }
        forget();
    }
    remember(point, scratch, objective.threads);
    std::swap(point, scratch.trial);
    return true;
}

// The two-loop recursion, with every sᵢᵀyⱼ read from a table, so that each loop is two matrix-vector
// products.
void Lbfgs::findDirection(const Objective& objective, Scratch& scratch) const {
    Eigen::VectorXf& direction = scratch.direction;
    if (pairs_ == 0) {
        direction = -scratch.gradient;
        objective.precondition(direction);
        return;
    }
    const int threads = objective.threads;

    // γ = sᵀy / yᵀH₀y, for the newest pair
    const auto change = changes_.col(newest_);
    forEachStretch(direction.size(), threads, [&](Index begin, Index length) {
        direction.segment(begin, length) = change.segment(begin, length);
    });
    objective.precondition(direction);
    const double gamma = overlap_(newest_, newest_) /
                         sumOverStretches(direction.size(), threads, [&](Index begin, Index length) {
                             return direction.segment(begin, length).dot(change.segment(begin, length));
                         });

    // Newest first: αᵢ = sᵢᵀq / sᵢᵀyᵢ, q −= αᵢ yᵢ, from q = −g
    PerPair alpha = -slopes_;
    for (int age = 0; age < pairs_; ++age) {
        const Index i = slot(age);
        for (int newer = 0; newer < age; ++newer) {
            alpha(i) -= overlap_(i, slot(newer)) * alpha(slot(newer));
        }
        alpha(i) /= overlap_(i, i);
    }
    combine(direction, -gamma, scratch.gradient, changes_, -gamma * alpha, threads);
    objective.precondition(direction);

    // Oldest first: cᵢ = αᵢ − yᵢᵀr / sᵢᵀyᵢ, r += cᵢ sᵢ, from r = γ H₀ q
    PerPair correction = project(changes_, pairs_, direction, threads);
    for (int age = pairs_ - 1; age >= 0; --age) {
        const Index i = slot(age);
        for (int older = age + 1; older < pairs_; ++older) {
            correction(i) += overlap_(slot(older), i) * correction(slot(older));
        }
        correction(i) = alpha(i) - correction(i) / overlap_(i, i);
    }
    combine(direction, 1, direction, moves_, correction, threads);
}

void Lbfgs::remember(const Point& from, Scratch& scratch, int threads) {
    const Point& to = scratch.trial;
    Eigen::VectorXf& gradient = scratch.gradient;
    const Index size = from.position.size();
    const auto move = to.position - from.position;
    const auto change = to.gradient - from.gradient;
    const double curvature = sumOverStretches(size, threads, [&](Index begin, Index length) {
        return move.segment(begin, length).dot(change.segment(begin, length));
    });
    // A pair without positive curvature would make the inverse Hessian indefinite.
    const bool keeps = curvature > 1e-10;
    if (keeps) {
        if (moves_.rows() !=
            size) { // a saved run holds every column, which must not be leftovers of the heap
            moves_.setZero(size, memory);
            changes_.setZero(size, memory);
        }
        newest_ = pairs_ == 0 ? 0 : (newest_ + 1) % memory;
        pairs_ = std::min(pairs_ + 1, memory);
    }
    const auto storeAndProject = [&](Index begin, Index length) -> PerPair {
        if (keeps) {
            moves_.col(newest_).segment(begin, length) = move.segment(begin, length).cast<float>();
            changes_.col(newest_).segment(begin, length) = change.segment(begin, length).cast<float>();
        }
        gradient.segment(begin, length) = to.gradient.segment(begin, length).cast<float>();
        return (moves_.block(begin, 0, length, pairs_).transpose() * gradient.segment(begin, length))
            .cast<double>();
    };
    if (pairs_ == 0) {
        return;
    }
    const Eigen::VectorXd slopes = perStretch(size, pairs_, threads, storeAndProject).rowwise().sum();
    if (keeps) {
        // sᵢᵀy = sᵢᵀg − sᵢᵀg_before, which saves a pass over the memory.
        for (int age = 1; age < pairs_; ++age) {
            overlap_(slot(age), newest_) = slopes(slot(age)) - slopes_(slot(age));
        }
        overlap_(newest_, newest_) = curvature;
    }
    slopes_ = slopes;
}

} // namespace prunescope::optim
