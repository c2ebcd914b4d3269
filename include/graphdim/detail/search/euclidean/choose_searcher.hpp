#pragma once

#include <graphdim/detail/search/euclidean/general_searcher.hpp>
#include <graphdim/detail/search/euclidean/kernels.hpp>
#include <graphdim/detail/search/sieve/sieve_plan.hpp>
#include <graphdim/detail/search/sieve/sieve_searcher.hpp>
#include <graphdim/detail/search/walk/walk_searcher.hpp>
#include <memory>
#include <utility>

namespace graphdim::detail {

/// Up to here the walk always wins.
inline constexpr std::size_t few_columns = 8;

/// Cycles to build the walk's tree.
inline double walk_setup_cost(const workload& work) {
  return work.points * (300 + work.columns * (20 + 2 * std::log2(work.points)));
}

/// Cycles for a walk in which each query looks at `share` of the points.
inline double walk_cost(const workload& work, double share) {
  return work.queries *
         (share * work.points * (0.8 + 0.17 * work.columns) + work.k * (100 + 2.5 * work.columns));
}

/// The index that should be fastest for this data, judged by small trials on it.
inline std::unique_ptr<searcher> choose_searcher(const point_block& points, const workload& work,
                                                 const run_options& run) {
  if (run.search == search_path::general) return std::make_unique<general_searcher>(points);
  const kernel_set kernels = search_kernels(run);
  const double plain_sieve = work.sieve_cost(work.columns);
  const bool can_walk = points.columns() <= most_walk_columns;
  if (points.columns() <= few_columns ||
      (can_walk && walk_setup_cost(work) + walk_cost(work, 1) < plain_sieve))
    return std::make_unique<walk_searcher>(points, kernels, run);

  const sieve_frame frame(points);
  const double blurred = frame.blurred_share() * work.points * work.queries * (100 + work.columns);
  std::unique_ptr<walk_searcher> walk;
  double walking = unbounded;
  const bool promising = work.columns <= 64 || blurred > plain_sieve / 2;
  if (can_walk && promising && work.points >= 256 &&
      5 * walk_setup_cost(work) < plain_sieve + blurred) {
    walk = std::make_unique<walk_searcher>(points, kernels, run);
    walking = walk_cost(
        work, walk->share_scanned(static_cast<std::size_t>(std::min(work.k, work.points - 1))));
    if (walking < work.sieve_cost(4) / 2 + blurred) return walk;
  }
  sieve_plan plan = plan_sieve(points, frame, work, run);
  if (walking < plan.cost + blurred) return walk;
  walk.reset();
  return std::make_unique<sieve_searcher>(points, std::move(plan), kernels, run);
}

}  // namespace graphdim::detail
