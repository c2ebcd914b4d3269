#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/inputs/detail/given_distances.hpp>
#include <graphdim/inputs/distance_function.hpp>
#include <utility>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE dataset
from_distance_function(std::size_t count, std::function<double(std::size_t, std::size_t)> distance,
                       const distance_options& options, const run_options& run) {
  detail::require(count <= max_rows, count, " rows are more than the limit of ", max_rows);
  detail::require<option_error>(static_cast<bool>(distance), "the distance function is empty");
  // A few random pairs give the size of a typical distance, and are checked both ways.
  constexpr std::size_t probed_rows = 64;
  std::vector<std::pair<std::size_t, std::size_t>> probes;
  random_source random(run.seed);
  double typical = 0;
  for (std::size_t i = 1; i < std::min<std::size_t>(count, probed_rows); ++i) {
    const std::size_t j = i + random.below(count - i);
    probes.emplace_back(i - 1, j);
    const double value = distance(i - 1, j);
    if (std::isfinite(value)) typical = std::max(typical, value);
  }
  for (const auto& [i, j] : probes) {
    const double forth = detail::checked_distance(distance(i, j), i, j, typical);
    if (typical > 0) detail::require_zero_diagonal(distance(i, i), i, typical);
    detail::require_symmetric(forth, distance(j, i), i, j, typical);
  }
  auto checked = [given = std::move(distance), typical, options](std::size_t i, std::size_t j) {
    if (i == j) return 0.0;
    const double value =
        detail::checked_distance(given(std::min(i, j), std::max(i, j)), i, j, typical);
    return options.squared ? std::sqrt(value) : value;
  };
  return detail::pairwise_dataset(std::move(checked), detail::first_indices(count),
                                  options.squared ? std::sqrt(typical) : typical,
                                  detail::float_last_bits, run);
}

}  // namespace graphdim
