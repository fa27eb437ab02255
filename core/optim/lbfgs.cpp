#include "core/optim/lbfgs.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace prunescope::optim {
namespace {

using PerPair = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, Lbfgs::memory>;

/// Long vectors are worked on in stretches that stay in the cache and spread over threads.
constexpr Index stretch = 4096;

void forEachStretch(Index size, int threads, const auto& work) {
    forEachChunk(piecesOf(size, stretch), threads,
                 [&](Index chunk, int) { work(chunk * stretch, std::min(stretch, size - chunk * stretch)); });
}

/// The sum over all stretches of the `count` numbers that part(begin, length) returns.
PerPair sumOverStretches(Index size, Index count, int threads, const auto& part) {
    Eigen::MatrixXd parts(count, piecesOf(size, stretch));
    forEachStretch(size, threads,
                   [&](Index begin, Index length) { parts.col(begin / stretch) = part(begin, length); });
    return parts.rowwise().sum();
}

/// The dot product of `vector` with each of the first `count` columns.
PerPair project(const Eigen::MatrixXf& columns, int count, const Eigen::Ref<const Eigen::VectorXf>& vector,
                int threads) {
    return sumOverStretches(vector.size(), count, threads, [&](Index begin, Index length) -> PerPair {
        return (columns.block(begin, 0, length, count).transpose() * vector.segment(begin, length))
            .cast<double>();
    });
}

void addCombination(Eigen::VectorXf& vector, const Eigen::MatrixXf& columns, const PerPair& weights,
                    int threads) {
    const Eigen::VectorXf single = weights.cast<float>();
    forEachStretch(vector.size(), threads, [&](Index begin, Index length) {
        vector.segment(begin, length).noalias() += columns.block(begin, 0, length, single.size()) * single;
    });
}

/// Backtracks along scratch.direction until scratch.trial meets Armijo's condition.
bool search(const Objective& objective, const Point& from, Scratch& scratch) {
    constexpr int attempts = 20;
    constexpr double shrink = 0.4;
    constexpr double sufficient = 1e-4;

    const double slope = scratch.gradient.dot(scratch.direction);
    if (!std::isfinite(slope) || slope >= 0) {
        return false;
    }
    Point& trial = scratch.trial;
    trial.position.resizeLike(from.position);
    trial.gradient.resizeLike(from.position);
    double length = std::min(1.0, Lbfgs::longestMove / scratch.direction.cwiseAbs().maxCoeff());
    for (int attempt = 0; attempt < attempts; ++attempt, length *= shrink) {
        forEachStretch(from.position.size(), objective.threads, [&](Index begin, Index count) {
            trial.position.segment(begin, count) =
                from.position.segment(begin, count) +
                length * scratch.direction.segment(begin, count).cast<double>();
        });
        trial.cost = objective.evaluate(trial.position, trial.gradient);
        // One NaN or infinity makes the whole sum so.
        if (std::isfinite(trial.cost) && trial.cost < from.cost + sufficient * length * slope &&
            std::isfinite(trial.gradient.sum())) {
            return true;
        }
    }
    return false;
}

} // namespace

bool Lbfgs::step(const Objective& objective, Point& point, Scratch& scratch) {
    scratch.gradient = point.gradient.cast<float>();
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
    remember(point, scratch.trial, objective.threads);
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
    direction = changes_.col(newest_);
    objective.precondition(direction);
    const double gamma = overlap_(newest_, newest_) / direction.dot(changes_.col(newest_));

    // Newest first: αᵢ = sᵢᵀq / sᵢᵀyᵢ, q −= αᵢ yᵢ, from q = −g
    direction = -scratch.gradient;
    PerPair alpha = project(moves_, pairs_, direction, threads);
    for (int age = 0; age < pairs_; ++age) {
        const Index i = slot(age);
        for (int newer = 0; newer < age; ++newer) {
            alpha(i) -= overlap_(i, slot(newer)) * alpha(slot(newer));
        }
        alpha(i) /= overlap_(i, i);
    }
    addCombination(direction, changes_, -alpha, threads);
    objective.precondition(direction);
    direction *= static_cast<float>(gamma);

    // Oldest first: cᵢ = αᵢ − yᵢᵀr / sᵢᵀyᵢ, r += cᵢ sᵢ, from r = γ H₀ q
    PerPair correction = project(changes_, pairs_, direction, threads);
    for (int age = pairs_ - 1; age >= 0; --age) {
        const Index i = slot(age);
        for (int older = age + 1; older < pairs_; ++older) {
            correction(i) += overlap_(slot(older), i) * correction(slot(older));
        }
        correction(i) = alpha(i) - correction(i) / overlap_(i, i);
    }
    addCombination(direction, moves_, correction, threads);
}

void Lbfgs::remember(const Point& from, const Point& to, int threads) {
    const Index size = from.position.size();
    const auto move = to.position - from.position;
    const auto change = to.gradient - from.gradient;
    const double curvature = sumOverStretches(size, 1, threads, [&](Index begin, Index length) -> PerPair {
        return PerPair::Constant(1, move.segment(begin, length).dot(change.segment(begin, length)));
    })(0);
    // A pair without positive curvature would make the inverse Hessian indefinite.
    if (curvature <= 1e-10) {
        return;
    }
    moves_.resize(size, memory);
    changes_.resize(size, memory);
    newest_ = pairs_ == 0 ? 0 : (newest_ + 1) % memory;
    pairs_ = std::min(pairs_ + 1, memory);
    forEachStretch(size, threads, [&](Index begin, Index length) {
        moves_.col(newest_).segment(begin, length) = move.segment(begin, length).cast<float>();
        changes_.col(newest_).segment(begin, length) = change.segment(begin, length).cast<float>();
    });
    overlap_.col(newest_).head(pairs_) = project(moves_, pairs_, changes_.col(newest_), threads);
    overlap_(newest_, newest_) = curvature;
}

} // namespace prunescope::optim
