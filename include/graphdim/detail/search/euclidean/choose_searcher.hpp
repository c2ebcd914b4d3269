#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/general_searcher.hpp>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/euclidean/workload.hpp>
#include <graphdim/detail/search/sieve/sieve_plan.hpp>
#include <graphdim/detail/search/sieve/sieve_searcher.hpp>
#include <graphdim/detail/search/walk/walk_searcher.hpp>
#include <memory>
#include <utility>

namespace graphdim::detail {

/// Up to here the walk always wins.
inline constexpr std::size_t few_columns = 8;

/// The searcher that should be fastest for this data, judged by small trials on it.
inline std::unique_ptr<searcher> choose_searcher(const point_block& points, const workload& work,
                                                 const run_options& run) {
  if (run.search == search_path::general) return std::make_unique<general_searcher>(points);
  const kernel_set kernels = search_kernels(run);
  const double plain_sieve = work.sieve_cost(work.columns);
  const bool can_walk = points.columns() <= most_walk_columns;
  if (points.columns() <= few_columns ||
      (can_walk && work.walk_setup_cost() + work.walk_cost(1) < plain_sieve))
    return std::make_unique<walk_searcher>(points, kernels, run);

  const sieve_frame frame(points);
  // What the sieve would spend on pairs that 16 bits cannot judge.
  const double blurred = frame.blurred_share() * work.points * work.queries * work.exact_cost();

  // A trial walk needs its tree, so it is tried only if that costs under a fifth of the sieve.
  constexpr std::size_t most_promising_columns = 64;
  constexpr std::size_t fewest_trial_points = 256;
  const bool promising = points.columns() <= most_promising_columns || blurred > plain_sieve / 2;
  std::unique_ptr<walk_searcher> walk;
  double walking = unbounded;
  if (can_walk && promising && points.rows() >= fewest_trial_points &&
      5 * work.walk_setup_cost() < plain_sieve + blurred) {
    walk = std::make_unique<walk_searcher>(points, kernels, run);
    const auto k = static_cast<std::size_t>(std::min(work.k, work.points - 1));
    walking = work.walk_cost(walk->share_scanned(k));
    // Far cheaper than even the narrowest sieve, so there is no need to plan one.
    if (walking < work.sieve_cost(axis_counts.front()) / 2 + blurred) return walk;
  }
  sieve_plan plan = plan_sieve(points, frame, work, run);
  if (walking < plan.cost + blurred) return walk;
  walk.reset();
  return std::make_unique<sieve_searcher>(points, std::move(plan), kernels, run);
}

}  // namespace graphdim::detail
