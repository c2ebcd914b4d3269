#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/search/euclidean/general_searcher.hpp>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/euclidean/workload.hpp>
#include <graphdim/detail/search/gram/gram_searcher.hpp>
#include <graphdim/detail/search/sieve/sieve_plan.hpp>
#include <graphdim/detail/search/sieve/sieve_searcher.hpp>
#include <graphdim/detail/search/walk/walk_searcher.hpp>
#include <memory>
#include <optional>
#include <utility>

namespace graphdim::detail {

/// Up to here the walk beats the sieve.
inline constexpr std::size_t few_columns = 8;

/// The searcher that should be fastest for this data. Where that is in doubt it makes small trials,
/// each of which may cost a fraction of the best search known so far.
inline std::unique_ptr<searcher> choose_searcher(const point_block& points, workload work,
                                                 const run_options& run) {
  if (run.search == search_path::general) return std::make_unique<general_searcher>(points);
  const kernel_set kernels = search_kernels(run);
  work.lanes = real(kernels.lanes);
  work.has_quad_products = kernels.has_quad_products;
  const auto make_walk = [&] { return std::make_unique<walk_searcher>(points, kernels, run); };
  const bool can_walk = points.columns() <= most_walk_columns;
  double gram = work.gram_cost();
  // An even cube is the walk's worst case, so it wins a near tie.
  const double share = points.columns() <= few_columns ? 0.7 * work.even_share() : 1;
  if (can_walk && work.walk_setup_cost() + work.walk_cost(share) < gram) return make_walk();

  const double narrowest_sieve = work.sieve_cost(axis_counts[2], 16, 1);
  std::optional<sieve_frame> frame;
  double blurred = 0;  // what the sieve would spend on pairs that 16 bits cannot judge
  if (narrowest_sieve < 0.8 * gram) {
    frame.emplace(points);
    blurred = frame->blurred_share() * work.points * work.queries * work.exact_cost();
  }
  // Where scales are mixed, the Gram search's cells rule out many pairs.
  const auto k = static_cast<std::size_t>(std::min(work.k, work.points - 1));
  std::optional<gram_matrix> keys;
  if (blurred > narrowest_sieve) {
    keys.emplace(points, kernels, run);
    gram = keys->is_usable() ? work.gram_cost(keys->share_needed(k)) : unbounded;
  }
  const double plain = std::min(gram, work.sieve_cost(work.columns, 16, 0) + blurred);

  constexpr std::size_t most_promising_columns = 64;
  constexpr std::size_t fewest_trial_points = 256;
  std::unique_ptr<walk_searcher> walk;
  double walking = unbounded;
  if (can_walk && (points.columns() <= most_promising_columns || 2 * blurred > plain) &&
      points.rows() >= fewest_trial_points && 8 * work.walk_setup_cost() < plain &&
      work.walk_cost(0) < plain) {
    walk = make_walk();
    const auto [scanned, failed] = walk->try_out(k);
    walking = work.walk_cost(scanned);
    // Boxes of many columns rule out little, so an exact search measures most of the points.
    if (points.columns() > most_promising_columns)
      walking += failed * work.queries * work.points * work.exact_cost();
  }
  std::optional<sieve_plan> plan;
  if (frame && narrowest_sieve / 2 + blurred < std::min(walking, gram))
    plan = plan_sieve(points, *frame, work, run);
  const double sieving = plan ? plan->cost + blurred : unbounded;

  if (walk && walking <= std::min(gram, sieving)) return walk;
  walk.reset();
  if (gram < sieving) {
    if (!keys) keys.emplace(points, kernels, run);
    if (keys->is_usable()) {
      const key_source source = plan_gram(*keys, work);
      return std::make_unique<gram_searcher>(std::move(*keys), source, kernels, run);
    }
    if (points.columns() <= few_columns) return make_walk();
  }
  if (!plan) plan = plan_sieve(points, sieve_frame(points), work, run);
  return std::make_unique<sieve_searcher>(points, std::move(*plan), kernels, run);
}

}  // namespace graphdim::detail
