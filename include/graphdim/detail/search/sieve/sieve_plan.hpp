#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/euclidean/workload.hpp>
#include <graphdim/detail/search/sieve/principal_axes.hpp>
#include <graphdim/detail/search/sieve/sieve_frame.hpp>

// Decides how many principal axes the first filter sees and in how many bits, from a trial on a
// sample.

namespace graphdim::detail {

struct sieve_plan {
  sieve_frame frame;
  matrix<float> axes{};  ///< Empty to keep the columns as they are.
  float byte_step = 0;   ///< See `sieve_rows`.
  double cost = 0;
};

/// The numbers of axes that are tried.
inline constexpr std::array<std::size_t, 11> axis_counts{4, 8, 12, 16, 20, 24, 32, 48, 64, 96, 128};

/// Some points' true neighbourhoods in a sample, to see how many false survivors a first filter
/// lets through.
class filter_trial {
 public:
  static constexpr std::size_t probes = 32;

  /// The first `probes` rows are the queries, and each has `rank` true neighbours.
  [[gnu::noinline]] filter_trial(const matrix<float>& sample, std::size_t rank,
                                 const run_options& run)
      : rank_(rank),
        squares_(row_products({sample.data(), probes, sample.columns()}, sample.view(), run)),
        largest_(sample.rows(), 0) {
    const buffer<float> norms(sample.rows());
    for (std::size_t i = 0; i < sample.rows(); ++i)
      norms[i] = dot_product(sample.row(i).data(), sample.row(i).data(), sample.columns());
    const buffer<keyed_index> keys(sample.rows());
    const buffer<keyed_index> spare(sample.rows());
    for (std::size_t probe = 0; probe < probes; ++probe) {
      const std::span<float> squares = squares_.row(probe);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        squares[i] = std::max(0.F, norms[i] + norms[probe] - 2 * squares[i]);
        keys[i] = entry_of(length_key(squares[i]), i);
      }
      select_smallest(keys, rank, spare.data());
      const keyed_index last = *std::min_element(&keys[rank], keys.data() + keys.size());
      radius_[probe] = std::sqrt(squares[index_in(last)]);
    }
    width_ = sample.columns();
    for (std::size_t i = 0; i < rows_for_step(); ++i)
      for (const float x : sample.row(i)) largest_[i] = std::max(largest_[i], std::abs(x));
  }

  /// At first the filter sees all the columns. This leaves it none.
  void clear() {
    width_ = 0;
    std::ranges::fill(squares_.values(), 0);
    std::ranges::fill(largest_, 0);
  }

  /// Adds one axis, given the sample's coordinates on it.
  [[gnu::noinline]] void add(std::span<const float> scores) {
    ++width_;
    for (std::size_t probe = 0; probe < probes; ++probe) {
      float* sums = squares_.row(probe).data();
      const float own = scores[probe];
      for_each_fast(scores.size(),
                    [&](std::size_t i) { sums[i] += (scores[i] - own) * (scores[i] - own); });
    }
    for (std::size_t i = 0; i < rows_for_step(); ++i)
      largest_[i] = std::max(largest_[i], std::abs(scores[i]));
  }

  /// A unit with which 8 bits hold all the coordinates of nearly every point.
  float byte_step() const {
    float largest = 0;
    float second = 0;
    for (const float x : std::span(largest_.data(), rows_for_step())) {
      second = std::max(second, std::min(largest, x));
      largest = std::max(largest, x);
    }
    return std::max(second / 127, 1.F);
  }

  /// For each true neighbour, how many other points the filter cannot rule out, if it rounds to
  /// multiples of `step`.
  [[gnu::noinline]] double false_survivors(float step) const {
    // Rounding moves each of two points by about 0.29 of a step in each coordinate.
    const float error = 0.65F * step * std::sqrt(static_cast<float>(width_));
    std::uint32_t count = 0;
    for (std::size_t probe = 0; probe < probes; ++probe) {
      const float limit = (radius_[probe] + error) * (radius_[probe] + error);
      const float* squares = squares_.row(probe).data();
      for_each_fast(squares_.columns(),
                    [&](std::size_t i) { count += squares[i] <= limit ? 1 : 0; });
    }
    return std::max(0.0, real(count - probes) / real(probes * rank_) - 1);
  }

 private:
  std::size_t rows_for_step() const { return std::min<std::size_t>(largest_.size(), 32); }

  std::size_t rank_;
  std::size_t width_ = 0;
  std::array<float, probes> radius_{};
  matrix<float> squares_;  ///< Squared distances as the filter sees them: by probe, then by point.
  buffer<float> largest_;  ///< Of the first points' coordinates.
};

/// As many axes as can be found and tried for a tenth of the given cost.
inline std::size_t affordable_axes(const workload& work, std::size_t fitted, std::size_t tried,
                                   double cost) {
  std::size_t most = 0;
  for (const std::size_t count : axis_counts) {
    const double finding = work.columns * real(count) * (real(fitted) / 4 + real(count));
    const double trying = real(tried) * real(count) * (16 + work.columns / 24);
    if (real(count) <= std::min(work.columns, 24 + work.columns / 6) && 2 * count <= fitted &&
        finding + trying < cost / 10)
      most = count;
  }
  return most;
}

/// Finds the axes on one sample and tries them on another.
inline sieve_plan plan_sieve(const point_block& points, const sieve_frame& frame,
                             const workload& work, const run_options& run) {
  sieve_plan plan{.frame = frame, .cost = work.sieve_cost(work.columns, 16, 0)};
  const std::size_t fitted = std::min<std::size_t>(points.rows() / 8, 512);
  const std::size_t tried = std::clamp(points.rows() / 32, fitted, 8 * fitted);
  // With more columns, a projection would lose too much to rounding.
  if (points.columns() > 1U << 15U || tried < 2 * filter_trial::probes) return plan;

  const auto rows = random_source(1).choose(fitted + tried, points.rows());
  const matrix<float> sample = frame.place(points, std::span(rows).last(tried));
  const double thinning = work.points / real(tried);
  const auto rank =
      std::clamp<std::size_t>(static_cast<std::size_t>(work.k / thinning), 1, tried - 1);
  // A sparse sample sees wider neighbourhoods than the search will, and so too few false survivors.
  const double sparseness = std::sqrt(std::max(1.0, thinning / work.k));
  filter_trial trial(sample, rank, run);

  // Where distances tie, as on a lattice, shortlists prove too short and a second search follows.
  const double ties = work.k * trial.false_survivors(1);
  const double searches = 1 + std::clamp(ties / (3 + work.k / 8) - 1, 0.0, 0.8);

  plan.cost = unbounded;
  std::size_t best = 0;
  const auto consider = [&](std::size_t axes) {
    for (const int bits : {16, 8}) {
      if (bits == 8 && !work.has_quad_products) continue;
      const float step = bits == 8 ? trial.byte_step() : 0;
      const double false_survivors = sparseness * trial.false_survivors(std::max(step, 1.F));
      const double cost =
          searches * work.sieve_cost(axes > 0 ? real(axes) : work.columns, bits, false_survivors) +
          work.projection_cost(real(axes));
      if (cost >= plan.cost) continue;
      best = axes;
      plan.byte_step = step;
      plan.cost = cost;
    }
  };
  consider(0);
  const std::size_t most = affordable_axes(work, fitted, tried, plan.cost);
  if (most == 0) return plan;
  const matrix<float> axes =
      principal_axes(frame.place(points, std::span(rows).first(fitted)).view(), most, run);
  const matrix<float> scores = row_products(axes.view(), sample.view(), run);
  trial.clear();
  for (std::size_t count = 1; count <= most && work.sieve_cost(real(count), 8, 0) < plan.cost;
       ++count) {
    trial.add(scores.row(count - 1));
    if (std::ranges::binary_search(axis_counts, count)) consider(count);
  }
  plan.axes = matrix<float>(best, points.columns());
  std::copy_n(axes.data(), plan.axes.values().size(), plan.axes.data());
  return plan;
}

}  // namespace graphdim::detail
