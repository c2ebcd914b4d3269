#pragma once

#include <cstddef>
#include <graphdim/estimators/defaulted.hpp>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/local/types.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>

namespace graphdim {

struct abide_options {
  defaulted<100> k{};    ///< The neighbours searched; a neighbourhood grows to one fewer at most.
  bool adaptive = true;  ///< If false, every neighbourhood has k: the plain binomial estimator.
  double alpha = 1e-6;   ///< The level of the test of equal density.
  std::size_t rounds = 5;
  std::optional<double> start{};  ///< The dimension to begin from; TwoNN's if empty.
  std::optional<double> ratio{};  ///< Inner over outer radius; the most precise one if empty.

  void for_each_option(auto visit) {
    visit("k", k);
    visit("adaptive", adaptive);
    visit("alpha", alpha);
    visit("rounds", rounds);
    visit("start", start);
    visit("ratio", ratio);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// ABIDE (Di Noia, Macocco, Glielmo, Laio and Mira, 2024): alternates between growing each point's
/// neighbourhood while the density stays even, and the binomial estimate on those neighbourhoods.
dimension_estimate abide(const data_source& source, const abide_options& options = {},
                         const run_options& run = {});

/// The neighbourhoods on which `abide` ends. Each row has its own `k` and `radius`, and the
/// binomial estimate from that neighbourhood alone.
local_estimate abide_neighborhoods(const data_source& source, const abide_options& options = {},
                                   const run_options& run = {});

namespace detail {

/// The value that chi-squared with one degree of freedom exceeds with this probability.
double chi_squared_threshold(double probability);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/abide.ipp>
#endif
