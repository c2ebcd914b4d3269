#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>

namespace graphdim {

struct gride_options {
  std::size_t n1 = 1;               ///< The rank of the nearer neighbour.
  std::optional<std::size_t> n2{};  ///< The rank of the farther one; twice `n1` if empty.

  void for_each_option(auto visit) {
    visit("n1", n1);
    visit("n2", n2);
  }
  std::size_t outer() const { return n2.value_or(2 * n1); }
  std::size_t neighbors() const { return detail::neighbors_to_search(outer()); }
};

/// Gride (Denti, Doimo, Laio and Mira, 2022): the likelihood of r_n2 / r_n1. Higher ranks look past
/// noise without thinning the sample.
dimension_estimate gride(const data_source& source, const gride_options& options = {},
                         const run_options& run = {});

namespace detail {

struct neighborhoods;

/// Gride's value, interval and scale. Leaves out the ratios far beyond the bulk, as both peers do.
dimension_estimate gride_at(const neighborhoods& hoods, std::size_t inner, std::size_t outer);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/gride.ipp>
#endif
