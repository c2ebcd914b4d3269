#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>

namespace graphdim {

struct danco_options {
  std::size_t k = 10;  ///< Any other value simulates its balls, which takes a few searches more.
  /// If empty, the number of columns that vary.
  std::optional<std::size_t> max_dimension{};
  bool integer = false;  ///< The closest ball of whole dimension.

  void for_each_option(auto visit) {
    visit("k", k);
    visit("max_dimension", max_dimension);
    visit("integer", integer);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k + 1); }
};

/// DANCo (Ceruti, Bassis, Rozza, Lombardi, Casiraghi and Campadelli, 2014): the dimension of the
/// ball whose neighbour distances and angles, at the same sample size, diverge least from the
/// data's. It samples clouds of more than 65,536 points.
dimension_estimate danco(const data_source& source, const danco_options& options = {},
                         const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/danco.ipp>
#endif
