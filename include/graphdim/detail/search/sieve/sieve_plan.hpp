#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/euclidean/workload.hpp>
#include <graphdim/detail/search/sieve/principal_axes.hpp>
#include <graphdim/detail/search/sieve/sieve_frame.hpp>

// Decides how many principal axes the sieve keeps, from a trial on a sample.

namespace graphdim::detail {

struct sieve_plan {
  sieve_frame frame;
  matrix<float> axes{};  ///< Empty to keep the columns as they are.
  double cost = 0;
};

/// The numbers of axes that are tried.
inline constexpr std::array<std::size_t, 13> axis_counts{4,  8,  12, 16,  20,  24, 32,
                                                         48, 64, 96, 128, 192, 256};

/// Some points' true neighbourhoods in a sample, to see how many false survivors a projection
/// lets through.
class axis_trial {
 public:
  static constexpr std::size_t probes = 32;

  /// The first `probes` rows are the queries, and each has `rank` true neighbours.
  [[gnu::noinline]] axis_trial(const matrix<float>& sample, std::size_t rank,
                               const run_options& run)
      : rank_(rank), partial_(probes, sample.rows()) {
    const matrix<float> dots =
        row_products(sample.view(), {sample.data(), probes, sample.columns()}, run);
    const buffer<float> norms(sample.rows());
    for (std::size_t i = 0; i < sample.rows(); ++i)
      norms[i] = dot_product(sample.row(i).data(), sample.row(i).data(), sample.columns());
    const buffer<keyed_index> keys(sample.rows());
    const buffer<keyed_index> spare(sample.rows());
    for (std::size_t probe = 0; probe < probes; ++probe) {
      const auto square = [&](std::size_t i) {
        return std::max(0.F, norms[i] + norms[probe] - 2 * dots(i, probe));
      };
      for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = entry_of(length_key(square(i)), i);
      select_smallest(keys, rank, spare.data());
      radius_[probe] =
          std::sqrt(square(index_in(*std::min_element(&keys[rank], keys.data() + keys.size()))));
    }
  }

  /// Adds one axis, given the sample's coordinates on it.
  [[gnu::noinline]] void add(std::span<const float> scores) {
    ++width_;
    for (std::size_t probe = 0; probe < probes; ++probe) {
      float* sums = partial_.row(probe).data();
      const float own = scores[probe];
      for_each_fast(scores.size(),
                    [&](std::size_t i) { sums[i] += (scores[i] - own) * (scores[i] - own); });
    }
  }

  /// For each true neighbour, how many other points the axes so far cannot rule out.
  [[gnu::noinline]] double false_survivors() const {
    std::size_t count = 0;
    for (std::size_t probe = 0; probe < probes; ++probe) {
      const float limit = radius_[probe] + std::sqrt(static_cast<float>(width_));
      for (const float square : partial_.row(probe)) count += square <= limit * limit ? 1 : 0;
    }
    return std::max(0.0, real(count - probes) / real(probes * rank_) - 1);
  }

 private:
  std::size_t rank_;
  std::size_t width_ = 0;
  std::array<float, probes> radius_{};
  matrix<float> partial_;  ///< Squared distances on the axes so far: by probe, then by point.
};

/// Finds the axes on one sample and tries them on another.
inline sieve_plan plan_sieve(const point_block& points, const sieve_frame& frame,
                             const workload& work, const run_options& run) {
  sieve_plan plan{.frame = frame, .cost = work.sieve_cost(work.columns)};
  if (points.columns() > 1U << 15U) return plan;  // a projection would lose too much to rounding
  const std::size_t fitted = std::min<std::size_t>(points.rows() / 4, 1024);
  const std::size_t tried = std::clamp(points.rows() / 32, fitted, 4 * fitted);
  // As many axes as can be found and tried for a tenth of the cost of the plain sieve.
  std::size_t most = 0;
  for (const std::size_t count : axis_counts) {
    const double finding = work.columns * real(count) * (real(fitted) / 2 + 2 * real(count));
    const double trying = real(tried) * (12 * work.columns + 40 * real(count));
    if (count <= points.columns() && 2 * count <= fitted && finding + trying < plan.cost / 10)
      most = count;
  }
  if (most == 0 || tried < 2 * axis_trial::probes) return plan;

  const auto rows = random_source(1).choose(fitted + tried, points.rows());
  const matrix<float> axes =
      principal_axes(frame.place(points, std::span(rows).first(fitted)).view(), most, run);
  const matrix<float> sample = frame.place(points, std::span(rows).last(tried));
  const matrix<float> scores = row_products(axes.view(), sample.view(), run);
  const double thinning = work.points / real(tried);
  const auto rank =
      std::clamp<std::size_t>(static_cast<std::size_t>(work.k / thinning), 1, tried - 1);
  // A sparse sample sees wider neighbourhoods than the search will, and so too few false survivors.
  const double sparseness = std::sqrt(std::max(1.0, thinning / work.k));

  axis_trial trial(sample, rank, run);
  std::size_t best = 0;
  for (std::size_t count = 1; count <= most && work.sieve_cost(real(count)) < plan.cost; ++count) {
    trial.add(scores.row(count - 1));
    if (!std::ranges::binary_search(axis_counts, count)) continue;
    const double false_survivors = sparseness * trial.false_survivors();
    const double cost =
        work.sieve_cost(real(count)) + work.projection_cost(real(count), false_survivors);
    if (cost >= plan.cost) continue;
    best = count;
    plan.cost = cost;
  }
  plan.axes = matrix<float>(best, points.columns());
  std::copy_n(axes.data(), plan.axes.values().size(), plan.axes.data());
  return plan;
}

}  // namespace graphdim::detail
