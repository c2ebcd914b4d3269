#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <vector>

namespace graphdim {

struct costa_hero_options {
  std::size_t k = 5;
  double gamma = 1;                             ///< The power of the edge lengths.
  std::vector<double> fractions{0.25, 0.5, 1};  ///< The sample sizes, as shares of the points.
  std::size_t draws = 8;                        ///< Samples of each size.
  /// As printed in the paper. Copies then lie at distance 0, and the estimate falls far too low.
  bool with_replacement = false;

  void for_each_option(auto visit) {
    visit("k", k);
    visit("gamma", gamma);
    visit("fractions", fractions);
    visit("draws", draws);
    visit("with_replacement", with_replacement);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// Costa, Girotra and Hero (2005): the kNN graph's power length grows as p^(1 - gamma / d) with the
/// sample size p. Fits that slope by least squares in logarithms.
dimension_estimate costa_hero(const data_source& source, const costa_hero_options& options = {},
                              const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/costa_hero.ipp>
#endif
