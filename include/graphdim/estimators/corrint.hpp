#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct corrint_options {
  std::size_t k1 = 10;  ///< The radii are the median distances to these two neighbours.
  std::size_t k2 = 20;

  void for_each_option(auto visit) {
    visit("k1", k1);
    visit("k2", k2);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k2); }
};

/// The correlation dimension (Grassberger and Procaccia, 1983): the slope, in logarithms, of the
/// number of pairs closer than r, between two radii.
dimension_estimate corrint(const data_source& source, const corrint_options& options = {},
                           const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/corrint.ipp>
#endif
