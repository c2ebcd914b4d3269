#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct sricharan_options {
  std::size_t k1 = 5;
  std::size_t k2 = 10;
  double fraction = 0.2;  ///< The share of the points that are queries.

  void for_each_option(auto visit) {
    visit("k1", k1);
    visit("k2", k2);
    visit("fraction", fraction);
  }
  std::size_t neighbors() const { return 0; }
};

/// Sricharan, Raich and Hero (2010): ln((k2 - 1) / (k1 - 1)) over the mean of ln(r_k2 / r_k1),
/// where r is measured from a random share of the points to the rest. The paper's gamma cancels.
dimension_estimate sricharan(const data_source& source, const sricharan_options& options = {},
                             const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/sricharan.ipp>
#endif
