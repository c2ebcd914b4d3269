#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct mind_options {
  std::size_t k = 20;
  bool integer = false;  ///< The most likely whole number (MLi), not real number (MLk).

  void for_each_option(auto visit) {
    visit("k", k);
    visit("integer", integer);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k + 1); }
};

/// MiND-ML (Rozza, Lombardi, Ceruti, Casiraghi and Campadelli, 2012): the likelihood of
/// r_1 / r_(k+1). It has no upper limit.
dimension_estimate mind(const data_source& source, const mind_options& options = {},
                        const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/mind.ipp>
#endif
