#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct fishers_options {
  /// Keeps the components whose variance is within this factor of the first.
  double condition = 10;
  std::size_t max_points = 50'000;  ///< The cost is quadratic: larger clouds are sampled.

  void for_each_option(auto visit) {
    visit("condition", condition);
    visit("max_points", max_points);
  }
  static std::size_t neighbors() { return 0; }
};

/// Fisher separability (Albergante, Bac and Zinovyev, 2019): the dimension of the sphere on which a
/// point is as often inseparable from another as in the whitened cloud.
dimension_estimate fishers(const data_source& source, const fishers_options& options = {},
                           const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/fishers.ipp>
#endif
