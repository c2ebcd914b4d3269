#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>
#include <span>

namespace graphdim {

struct farahmand_options {
  std::size_t k = 10;
  /// The most that one point can say. By default the number of varying columns, if there are any.
  std::optional<double> max_dimension{};

  void for_each_option(auto visit) {
    visit("k", k);
    visit("max_dimension", max_dimension);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// Farahmand, Szepesvari and Audibert (2007): the mean over points of
/// min(ln 2 / ln(r_k / r_ceil(k/2)), max_dimension).
dimension_estimate farahmand(const data_source& source, const farahmand_options& options = {},
                             const run_options& run = {});

namespace detail {

/// The default for `max_dimension`.
double farahmand_cap(const provenance& origin);
/// ln 2 / ln(r_k / r_ceil(k/2)) for rising distances, or `cap` if that is less.
double farahmand_dimension(std::span<const double> r, double cap);

}  // namespace detail

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/farahmand.ipp>
#endif
