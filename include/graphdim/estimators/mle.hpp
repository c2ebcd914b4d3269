#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/pooling.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <span>

namespace graphdim {

struct mle_options {
  std::size_t k = 20;
  pooling pool = pooling::harmonic;
  bool unbiased = false;  ///< Divides k - 2, not k - 1: right for the mean of the points' values.
  double noise = 0;  ///< The standard deviation of an error in each distance (Haro et al., 2008).
  bool shortest_pairs = false;  ///< One estimate, from the k shortest distances of the whole cloud.

  void for_each_option(auto visit) {
    visit("k", k);
    visit("pool", pool);
    visit("unbiased", unbiased);
    visit("noise", noise);
    visit("shortest_pairs", shortest_pairs);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

/// Levina and Bickel's (2004) likelihood at each point, pooled as MacKay and Ghahramani (2005)
/// propose: the harmonic mean maximises the joint likelihood.
dimension_estimate mle(const data_source& source, const mle_options& options = {},
                       const run_options& run = {});

namespace detail {

/// The mean of ln(x / r) for a positive x that is normal around r.
double log_shift_by_noise(double r, double noise);

/// (k - 1) / sum_{j<k} ln(r_k / r_j) for rising distances; infinite if they all tie.
double mle_dimension(std::span<const double> r, bool unbiased, double noise = 0);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/mle.ipp>
#endif
