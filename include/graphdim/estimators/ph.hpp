#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>

namespace graphdim {

struct ph_options {
  double alpha = 1;       ///< The power of the edge lengths; it must be below the dimension.
  double smallest = 0.5;  ///< The smallest and the largest subsample, as shares of the points.
  double largest = 1;
  std::optional<std::size_t> steps{};  ///< How many sizes; if empty, 4 to 100 as the points allow.
  std::size_t draws = 4;               ///< Subsamples of each size.

  void for_each_option(auto visit) {
    visit("alpha", alpha);
    visit("smallest", smallest);
    visit("largest", largest);
    visit("steps", steps);
    visit("draws", draws);
  }
  static std::size_t neighbors() { return detail::checked_neighbors; }
};

/// The persistent homology dimension in degree 0 (Schweinhart, 2020): the sum of length^alpha over
/// the minimum spanning tree of m points grows as m^(1 - alpha / d).
dimension_estimate ph(const data_source& source, const ph_options& options = {},
                      const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/ph.ipp>
#endif
