#pragma once

#include <cstddef>
#include <graphdim/estimators/defaulted.hpp>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/pooling.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <span>

namespace graphdim {

struct mom_options {
  defaulted<100> k{};
  pooling pool = pooling::mean;

  void for_each_option(auto visit) {
    visit("k", k);
    visit("pool", pool);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// The method of moments (Amsaleg et al., 2018): in a ball of dimension d, the mean distance from
/// the centre is d / (d + 1) of the radius.
dimension_estimate mom(const data_source& source, const mom_options& options = {},
                       const run_options& run = {});

namespace detail {

/// m / (r_k - m) for rising distances with mean m; infinite if they all tie.
double mom_dimension(std::span<const double> r);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/mom.ipp>
#endif
