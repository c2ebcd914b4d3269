#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct bid_options {
  /// The fit uses the distances between these two quantiles of all pairs.
  double low = 0;
  double high = 0.2;
  std::size_t max_rows = 10'000;  ///< Of more distinct rows, a random sample is used.

  void for_each_option(auto visit) {
    visit("low", low);
    visit("high", high);
    visit("max_rows", max_rows);
  }
  std::size_t neighbors() const { return 0; }
};

/// The binary intrinsic dimension (Acevedo, Rodriguez and Laio, 2025): the number of independent
/// fair bits whose Hamming distances are distributed as the short ones here. That number may grow
/// with the distance r, as d0 + d1 r. The value is d0 and the `statistic` is d1. Identical rows are
/// counted, not merged.
///
/// Each column must hold two values at most, and the distance must be the plain or the Hamming one.
/// Throws `unsupported_input` if not.
dimension_estimate bid(const data_source& source, const bid_options& options = {},
                       const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/bid.ipp>
#endif
