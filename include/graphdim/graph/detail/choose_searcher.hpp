#pragma once

#include <graphdim/graph/detail/general_searcher.hpp>
#include <graphdim/graph/detail/kernels.hpp>
#include <graphdim/graph/detail/sieve_plan.hpp>
#include <graphdim/graph/detail/sieve_searcher.hpp>
#include <graphdim/graph/detail/walk_searcher.hpp>
#include <memory>
#include <utility>

namespace graphdim::detail {

/// Cycles for a walk whose packets each look at `share` of the points.
inline double walk_cost(const workload& work, double share) {
  return work.queries *
         (share * work.points * (0.6 + 0.16 * work.columns) + work.k * (60 + 0.5 * work.columns));
}

/// The index that should be fastest for this data, judged by small trials on it.
inline std::unique_ptr<searcher> choose_searcher(const point_block& points, const workload& work,
                                                 const run_options& run) {
  if (run.search == search_path::general) return std::make_unique<general_searcher>(points);
  const kernel_set kernels = search_kernels(run);
#ifdef GRAPHDIM_DEV
  if (const char* e = getenv("ENGINE")) {
    if (*e == 'w') return std::make_unique<walk_searcher>(points, kernels, run);
    return std::make_unique<sieve_searcher>(points, plan_sieve(points, work, run), kernels, run);
  }
#endif
  const double plain_sieve = work.sieve_cost(work.columns);
  const bool can_walk = work.columns <= 1 << 16;
  if (work.columns <= 8 || (can_walk && walk_cost(work, 1) < plain_sieve))
    return std::make_unique<walk_searcher>(points, kernels, run);

  std::unique_ptr<walk_searcher> walk;
  double walking = unbounded;
  if (work.points >= 256 && work.points * work.columns * 100 < plain_sieve && work.columns <= 64) {
    walk = std::make_unique<walk_searcher>(points, kernels, run);
    walking = walk_cost(
        work, walk->share_scanned(static_cast<std::size_t>(std::min(work.k, work.points - 1))));
    if (walking < work.sieve_cost(4) / 2) return walk;
  }

  sieve_plan plan = plan_sieve(points, work, run);
  if (walking < plan.cost) return walk;
  walk.reset();
  return std::make_unique<sieve_searcher>(points, std::move(plan), kernels, run);
}

}  // namespace graphdim::detail
