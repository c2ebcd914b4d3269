#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/pooling.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/matrix.hpp>

namespace graphdim {

struct tle_options {
  std::size_t k = 20;
  pooling pool = pooling::mean;

  void for_each_option(auto visit) {
    visit("k", k);
    visit("pool", pool);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// The tight local estimator (Amsaleg et al., 2019): Hill's estimator on the distances between all
/// pairs of a patch and their mirror images, each rescaled to the patch's boundary.
dimension_estimate tle(const data_source& source, const tle_options& options = {},
                       const run_options& run = {});

namespace detail {

/// From the products of a patch of radius 1, seen from its centre.
double tle_dimension(const matrix<double>& products);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/tle.ipp>
#endif
