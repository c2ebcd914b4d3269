#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct levina_bickel_options {
  std::size_t k = 5;

  void for_each_option(auto visit) { visit("k", k); }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// Levina and Bickel (2004): the mean over points of (k - 2) / sum_{j<k} ln(r_k / r_j).
/// Throws `data_error` if a point's k neighbours are all equally far.
dimension_estimate levina_bickel(const data_source& source,
                                 const levina_bickel_options& options = {},
                                 const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/levina_bickel.ipp>
#endif
